export default {
  language: "Язык",
  theme: "Тема",
  themeAuto: "Авто",
  themeLight: "Светлая",
  themeDark: "Тёмная",
  sound: "Звук",
  rankHints: "Подсказки о званиях в цзюньци",
  switchedOn: "Вкл.",
  switchedOff: "Выкл.",
};
