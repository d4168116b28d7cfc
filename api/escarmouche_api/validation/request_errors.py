"""What the API itself refuses, before the service hears of a request."""

from escarmouche_domain.values import Language
from escarmouche_service.errors import ServiceError


class RequestError(ServiceError):
    status: int
    retry_after: int | None = None


class Invalid(RequestError):
    """A request that breaks the schema at `place`, for a reason given in each language."""

    status = 400
    code = "invalid_request"

    def __init__(self, place: str, en: str, fr: str) -> None:
        super().__init__(place, en, fr)
        self.place = place
        self.reasons: dict[Language, str] = {"en": en, "fr": fr}

    def detail(self, language: Language = "en") -> str:
        return f"{self.place}{' :' if language == 'fr' else ':'} {self.reasons[language]}."


class BadJson(Invalid):
    code = "invalid_json"


class BadHttp(RequestError):
    status = 400
    code = "invalid_http"
    en = "The request is not valid HTTP, or was cut short."
    fr = "La requête HTTP est mal formée ou incomplète."


class NotBearer(RequestError):
    status = 401
    code = "malformed_authorization"
    en = "Write the header as `Authorization: Bearer TOKEN`."
    fr = "L'en-tête s'écrit `Authorization: Bearer JETON`."


class OperatorKeyNeeded(RequestError):
    status = 401
    code = "operator_key_needed"
    en = "On this service, this needs the operator's key in the Operator-Key header."
    fr = "Sur ce service, il faut pour cela la clé de l'exploitant, dans l'en-tête Operator-Key."


class AuthenticateFirst(RequestError):
    status = 401
    code = "authenticate_first"
    en = "With ?auth=1, the first frame must be `authenticate`."
    fr = "Avec ?auth=1, le premier message doit être `authenticate`."


class ForeignOrigin(RequestError):
    status = 403
    code = "origin_not_allowed"
    en = "The operator does not let pages of this origin use the service."
    fr = "L'exploitant n'autorise pas les pages de cette origine à utiliser le service."


class NoSuchRoute(RequestError):
    status = 404
    code = "route_not_found"
    en = "There is nothing at this address. /docs lists the routes."
    fr = "Il n'y a rien à cette adresse. /docs donne la liste des routes."


class WrongMethod(RequestError):
    status = 405
    code = "method_not_allowed"
    en = "This address takes {0}."
    fr = "Cette adresse accepte {0}."


class AuthenticationLate(RequestError):
    status = 408
    code = "authentication_timed_out"
    en = "No `authenticate` frame came within {0} seconds."
    fr = "Aucun message `authenticate` n'est arrivé en {0} secondes."


class BodyLate(RequestError):
    status = 408
    code = "body_timed_out"
    en = "The request's body did not arrive within {0} seconds."
    fr = "Le corps de la requête n'est pas arrivé en {0} secondes."


class ViewerFixed(RequestError):
    status = 409
    code = "viewer_fixed"
    en = "This connection already has its viewer. Open another with ?auth=1."
    fr = "Cette connexion a déjà son observateur. Ouvrez-en une autre avec ?auth=1."


class TooLarge(RequestError):
    status = 413
    code = "too_large"
    en = "The body is larger than the {0} bytes that this route takes."
    fr = "Le corps de la requête dépasse les {0} octets que cette route accepte."


class SocketOnly(RequestError):
    status = 426
    code = "websocket_needed"
    en = "This address is a WebSocket. Behind a proxy, check that it forwards the Upgrade header."
    fr = "Cette adresse est un WebSocket. Derrière un proxy, vérifiez qu'il transmet l'en-tête Upgrade."


class RateLimited(RequestError):
    status = 429
    code = "rate_limited"
    en = "This address has gone past {0} such requests a minute. Try again in {1} s."
    fr = "Cette adresse a dépassé {0} requêtes de ce genre par minute. Réessayez dans {1} s."

    def __init__(self, allowance: int, retry_after: int) -> None:
        super().__init__(allowance, retry_after)
        self.retry_after = retry_after


class StorageLimited(RateLimited):
    code = "storage_limited"
    en = "This address may store {0} MB a day on this service, and this would be more. Try again in {1} s."
    fr = "Cette adresse peut stocker ici {0} Mo par jour, et ceci les dépasserait. Réessayez dans {1} s."


class TooManySockets(RequestError):
    status = 429
    code = "too_many_sockets"
    en = "This address already has {0} sockets open. Close one first."
    fr = "Cette adresse a déjà {0} connexions ouvertes. Fermez-en une d'abord."
    retry_after = 5


class HeadTooLarge(RequestError):
    status = 431
    code = "headers_too_large"
    en = "The address and headers of a request may take {0} bytes at most."
    fr = "L'adresse et les en-têtes d'une requête sont limités à {0} octets."


class Broken(RequestError):
    status = 500
    code = "internal_error"
    en = "The service failed, through no fault of yours. Its log has the cause under request id {0}."
    fr = "Le service a échoué, sans faute de votre part. Son journal en donne la cause à la requête {0}."
