export default {
  // Invites and doors
  invited: "Masz zaproszenie",
  invitedBy: "{name} zaprasza cię do gry",
  invitedToHall: "Przedstaw się i wejdź.",
  invitedToPrivateMatch: "To zaproszenie do partii w prywatnej sali.",
  seatTaken: "To miejsce nie jest już wolne",
  invitedToLobbyMatch: "To zaproszenie do partii w prywatnym pokoju.",
  inviteClosed: "To zaproszenie jest już nieaktualne",
  seeMatch: "Zobacz partię",
  joinAnyway: "Dołącz mimo to",
  cannotEnter: "Nie możesz wejść",
  doorOpensItself: "Jeśli gospodarz znów cię wpuści, ta strona otworzy się sama.",
  "refusal.name_may_be_yours": "Ta nazwa jest zajęta. Jeśli jest twoja, zaloguj się poniżej.",
  "refusal.shut_out":
    "Hasło jest poprawne, ale usunięto cię z sali. Zaloguj się na stronie nowego zaproszenia albo poproś gospodarza, by znów cię wpuścił.",
  "refusal.lobby_invite":
    "Ten link otwiera pokój, ale nie prywatną salę, w której on jest. Poproś gospodarza o wpuszczenie, a potem użyj go ponownie.",
  privateHall: "Ta sala jest prywatna",
  doorPassword: "Podaj hasło albo poproś gospodarza o zaproszenie.",
  doorInvite: "Poproś gospodarza o link z zaproszeniem.",
  hallPassword: "Hasło do sali",
  haveInvite: "Mam zaproszenie",
  enter: "Wejdź",

  // Saying who one is
  password: "Hasło",
  newPassword: "Nowe hasło (co najmniej 8 znaków)",
  accountMade: "Twoje konto jest gotowe.",
  haveAccount: "Mam już konto",
  signIn: "Zaloguj się",
  carryTitle: "Kontynuuj na tym urządzeniu",
  carryText: "Ten link przenosi nazwę i partie gracza do tej przeglądarki. Użyj go tylko, jeśli jest twój.",
  carryReplaces: "Ta przeglądarka przestanie działać jako {name}.",
  carryOn: "Kontynuuj",
  becomeHostTitle: "Witaj, gospodarzu",
  becomeHostText: "Ten link działa raz. Oddaje ci tę salę w zarząd, więc nikomu go nie wysyłaj.",
  becomeHost: "Zostań gospodarzem",
};
