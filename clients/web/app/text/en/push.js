export default {
  // Asking
  notifications: "Notifications",
  notifyHere: "Notify me on this device",
  "notifyOf.turn": "My turn",
  "notifyOf.challenge": "A challenge",
  "notifyOf.begun": "An invite is taken, or a match begins",
  "notifyOf.result": "A result",
  "notifyOf.time_low": "Time running low",
  "notifyMe.turn": "Notify me of my turn",
  "notifyMe.begun": "Notify me when it begins",
  "notifyMe.now": "Notify me",
  askToNotify: "Get a notification when it is your turn?",
  notificationsOn: "This device will be notified. You can change that in Settings.",
  "noPush.insecure":
    "Browsers allow notifications and installing only over HTTPS, and this hall is on plain HTTP. Its host can change that.",
  "noPush.install":
    "An iPhone or iPad notifies only from the Home Screen, from iOS 16.4. Tap Share, then Add to Home Screen, and sign in there.",
  installAsMember: "Create an account first, so that your matches come along.",
  "noPush.browser": "This browser, or this kind of window, has no notifications.",
  "noPush.hall": "This hall’s host has switched notifications off.",
  "noPush.denied": "Notifications are blocked for this site. Allow them in the browser’s settings.",
  "refusal.push_not_allowed": "The browser did not allow notifications.",
  "refusal.push_failed":
    "The browser could not set notifications up. Its push service may be off or out of reach.",

  // What the service worker shows
  "told.turn": "Your turn",
  "told.challenge": "You are challenged",
  "told.begun": "Your match has begun",
  "told.time_low": "Your time is running out: {time} left",
  "told.won": "You won",
  "told.lost": "You lost",
  "told.drawn": "Your match is drawn",
  "told.aborted": "Your match was called off",
  "told.other": "There is news in the hall",
};
