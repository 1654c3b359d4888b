export default {
  // Asking
  notifications: "Powiadomienia",
  notifyHere: "Powiadamiaj mnie na tym urządzeniu",
  "notifyOf.turn": "Mój ruch",
  "notifyOf.challenge": "Wyzwanie",
  "notifyOf.begun": "Przyjęte zaproszenie lub początek partii",
  "notifyOf.result": "Wynik",
  "notifyOf.time_low": "Kończący się czas",
  "notifyMe.turn": "Powiadom o moim ruchu",
  "notifyMe.begun": "Powiadom, gdy się zacznie",
  "notifyMe.now": "Powiadom mnie",
  askToNotify: "Powiadomić cię, gdy przyjdzie twój ruch?",
  notificationsOn: "To urządzenie będzie dostawać powiadomienia. Zmienisz to w Ustawieniach.",
  "noPush.insecure":
    "Przeglądarki pozwalają na powiadomienia i instalację tylko przez HTTPS, a ta sala działa przez zwykłe HTTP. Może to zmienić jej gospodarz.",
  "noPush.install":
    "iPhone i iPad powiadamiają tylko z ekranu początkowego, od iOS 16.4. Stuknij Udostępnij, potem Do ekranu początkowego, i tam się zaloguj.",
  installAsMember: "Najpierw załóż konto, aby zabrać ze sobą swoje partie.",
  "noPush.browser": "Ta przeglądarka albo ten rodzaj okna nie obsługuje powiadomień.",
  "noPush.hall": "Gospodarz tej sali wyłączył powiadomienia.",
  "noPush.denied": "Powiadomienia z tej strony są zablokowane. Zezwól na nie w ustawieniach przeglądarki.",
  "refusal.push_not_allowed": "Przeglądarka nie zezwoliła na powiadomienia.",
  "refusal.push_failed":
    "Przeglądarka nie zdołała włączyć powiadomień. Jej usługa powiadomień może być wyłączona albo niedostępna.",

  // What the service worker shows
  "told.turn": "Twój ruch",
  "told.challenge": "Masz wyzwanie",
  "told.begun": "Twoja partia się zaczęła",
  "told.time_low": "Kończy ci się czas, zostało: {time}",
  "told.won": "Wygrana",
  "told.lost": "Przegrana",
  "told.drawn": "Twoja partia zakończyła się remisem",
  "told.aborted": "Twoja partia została odwołana",
  "told.other": "W sali jest coś nowego",
};
