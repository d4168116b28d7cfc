"""What the service can answer instead of a result. What the rules forbid is the domain's `Refusal`."""

from escarmouche_domain.values import Language


class CannotStart(Exception):
    """One line that tells an operator what is wrong and what to do about it."""


class ServiceError(Exception):
    """It has a stable `code`, and a sentence in each language, as a `Refusal` has."""

    code: str
    en: str
    fr: str

    def __init__(self, *facts: object) -> None:
        super().__init__(*facts)

    def detail(self, language: Language = "en") -> str:
        return (self.fr if language == "fr" else self.en).format(*self.args)

    def __str__(self) -> str:
        return self.detail()


class Unauthenticated(ServiceError):
    """No token where one is needed, or one that names nobody."""


class NotAllowed(ServiceError):
    """The token is good, but not for this."""


class NotFound(ServiceError):
    """No such thing."""


class RequestConflict(ServiceError):
    """A well-formed request that cannot be carried out as things stand."""


class Unavailable(ServiceError):
    """Worth retrying, with the same idempotency key, after `retry_after` seconds."""

    retry_after = 1


class TokenNeeded(Unauthenticated):
    code = "token_needed"
    en = "This needs one of the game's tokens."
    fr = "Il faut un des jetons de la partie."


class UnknownToken(Unauthenticated):
    code = "unknown_token"
    en = "This token is not one of this game's, or the host has replaced it."
    fr = "Ce jeton n'appartient pas à cette partie, ou l'hôte l'a remplacé."


class GroupTokenNeeded(TokenNeeded):
    en = "This needs one of the group's tokens."
    fr = "Il faut un des jetons du groupe."


class UnknownGroupToken(UnknownToken):
    en = "This is not the group's token, which was given when the group was created on this service."
    fr = "Ce n'est pas le jeton du groupe, remis à la création de celui-ci sur ce service."


class GroupHostOnly(NotAllowed):
    code = "host_only"
    en = "This takes the group's own token. Its spectator token only lists and watches its games."
    fr = "Il faut le jeton du groupe. Celui de spectateur ne sert qu'à lister et regarder ses parties."


class NotAPlayer(NotAllowed):
    code = "not_a_player"
    en = "Only a seat's token or the host's can send commands."
    fr = "Seuls le jeton d'un joueur et celui de l'hôte permettent d'envoyer des commandes."


class SeatNeeded(NotAllowed):
    code = "not_a_player"
    en = "Only a seat's token can preview a command, unless `suppose` names the fighter."
    fr = "Seul le jeton d'un joueur permet de prévoir l'effet d'une commande, sauf avec `suppose`."


class NotInvited(NotAllowed):
    code = "not_invited"
    en = "Joining takes the game's invite or the host's token."
    fr = "Pour rejoindre la partie, il faut son invitation ou le jeton de l'hôte."


class InviteSpent(NotAllowed):
    code = "invite_spent"
    en = "This private game has begun, so its invite no longer shows it. Use a seat's or spectator token."
    fr = "Cette partie privée a commencé : il faut un jeton de joueur ou de spectateur, plus l'invitation."


class HintsOff(NotAllowed):
    code = "hints_off"
    en = "The host did not allow hints or reviews during this game. They are open once it is over."
    fr = "L'hôte n'a pas permis les conseils ni l'analyse pendant cette partie. Attendez qu'elle soit finie."


class GameNotFound(NotFound):
    code = "game_not_found"
    en = "There is no game with this id."
    fr = "Aucune partie ne porte cet identifiant."


class GroupNotFound(NotFound):
    code = "group_not_found"
    en = "There is no group with this id."
    fr = "Aucun groupe ne porte cet identifiant."


class PackNotFound(NotFound):
    code = "pack_not_found"
    en = "There is no pack with this id."
    fr = "Aucun pack ne porte cet identifiant."


class UnknownPack(RequestConflict):
    code = "unknown_pack"
    en = "There is no pack {0!r} on this service. Upload it first."
    fr = "Le pack {0!r} n'existe pas sur ce service. Envoyez-le d'abord."


class StaleSeq(RequestConflict):
    code = "stale_seq"
    en = "The game is no longer as you last saw it. Look at it again before you decide."
    fr = "La partie a changé depuis que vous l'avez vue. Regardez-la de nouveau avant de décider."


class NoSuchSeq(RequestConflict):
    code = "no_such_seq"
    en = "There is no event {0}: this game's events run from 1 to {1}."
    fr = "L'événement {0} n'existe pas : ceux de cette partie vont de 1 à {1}."


class UnknownCursor(RequestConflict):
    code = "unknown_cursor"
    en = "No notice of this group has the cursor {0}. The store may have been restored: read again from 0."
    fr = "Aucun avis du groupe n'a le curseur {0}. Les données ont pu être restaurées : repartez de 0."


class GroupNotEmpty(RequestConflict):
    code = "group_not_empty"
    en = "This group still has games. Delete them first."
    fr = "Ce groupe compte encore des parties. Supprimez-les d'abord."


class KeyReused(RequestConflict):
    code = "idempotency_key_reused"
    en = "This idempotency key was used for a different request. Take a new key for each request."
    fr = "Cette clé d'idempotence a servi pour une autre requête. Prenez une nouvelle clé à chaque fois."


class ReadOnly(RequestConflict):
    code = "read_only"
    en = "An imported game cannot be played. Fork it to play on."
    fr = "Une partie importée ne se joue pas. Faites-en une copie pour la poursuivre."


class TooManyEvents(RequestConflict):
    code = "too_many_events"
    en = (
        "This game's log is full: it holds at most {0} events here, and fewer if they are large. "
        "Send `adjudicate` to score it as it stands, or fork it to play on."
    )
    fr = (
        "Le journal de cette partie est plein : il compte ici {0} événements au plus, moins s'ils sont gros. "
        "Envoyez `adjudicate` pour compter les points en l'état, ou copiez-la pour la poursuivre."
    )


class TooSlow(ServiceError):
    code = "too_slow"
    en = "You fell too far behind the feed. Reconnect with the last seq that you read."
    fr = "Vous avez pris trop de retard sur le flux. Reconnectez-vous avec le dernier seq lu."


class CallerLeft(TooSlow):
    """Only the service's log ever shows it."""

    code = "caller_left"
    en = "The connection was closed before the answer was ready, so the work was dropped."
    fr = "La connexion a été fermée avant que la réponse soit prête : le travail a été abandonné."


class StoreUnavailable(Unavailable):
    code = "store_unavailable"
    en = "The service cannot use its store just now. Try again with the same idempotency key."
    fr = "Le service n'a pas accès à ses données. Réessayez avec la même clé d'idempotence."


class Busy(Unavailable):
    code = "busy"
    en = "The service has too much to do just now. Try again in a moment."
    fr = "Le service est débordé. Réessayez dans un instant."


class NewerFormat(Unavailable):
    code = "newer_format"
    en = "This game is stored in format {0}, which only a newer release of the service can read."
    fr = "Cette partie est enregistrée au format {0}, que seule une version plus récente sait lire."
    retry_after = 5


class NewerPack(NewerFormat):
    en = "This pack is stored in format {0}, which only a newer release of the service can read."
    fr = "Ce pack est enregistré au format {0}, que seule une version plus récente sait lire."


class CorruptGame(Unavailable):
    code = "corrupt_game"
    en = "This game's log is damaged at event {0}. The operator can restore it from a backup."
    fr = "Le journal de cette partie est abîmé à l'événement {0}. L'exploitant peut le restaurer."
    retry_after = 60


class GameShared(RequestConflict):
    code = "game_shared"
    en = "A game between people is their record too, so its host cannot delete it."
    fr = "Une partie entre plusieurs personnes leur appartient aussi : l'hôte ne peut pas la supprimer."
