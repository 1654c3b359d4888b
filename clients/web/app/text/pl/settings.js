export default {
  language: "Język",
  theme: "Motyw",
  themeAuto: "Automatyczny",
  themeLight: "Jasny",
  themeDark: "Ciemny",
  sound: "Dźwięk",
  rankHints: "Podpowiedzi stopni w junqi",
  switchedOn: "Wł.",
  switchedOff: "Wył.",
};
