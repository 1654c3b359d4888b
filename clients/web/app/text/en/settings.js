export default {
  language: "Language",
  theme: "Theme",
  themeAuto: "Automatic",
  themeLight: "Light",
  themeDark: "Dark",
  sound: "Sound",
  rankHints: "Hints on Junqi ranks",
  switchedOn: "On",
  switchedOff: "Off",
};
