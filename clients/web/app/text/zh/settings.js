export default {
  language: "语言",
  theme: "主题",
  themeAuto: "跟随系统",
  themeLight: "浅色",
  themeDark: "深色",
  sound: "声音",
  rankHints: "军棋军衔提示",
  switchedOn: "开",
  switchedOff: "关",
};
