/** @satisfies {Record<string, [english: string, french: string]>} */
export const alerting = {
  alerts: ["Tell me when it is my turn", "Me prévenir quand c’est à moi"],
  "alerts.notification": [
    "You will get a notification, as long as this tab stays open.",
    "Vous recevrez une notification, tant que cet onglet reste ouvert.",
  ],
  "alerts.refused": [
    "Your browser does not allow this site’s notifications, so this tab will chime instead.",
    "Votre navigateur n’autorise pas les notifications de ce site : cet onglet sonnera à la place.",
  ],
  "alerts.insecure": [
    "Notifications need an https address, so this tab will chime instead.",
    "Les notifications demandent une adresse en https : cet onglet sonnera à la place.",
  ],
  "alerts.chime": [
    "This browser has no notifications, so this tab will chime instead.",
    "Ce navigateur n’a pas de notifications : cet onglet sonnera à la place.",
  ],
};
