export default {
  "rules.draughts.goal": "吃光对方的棋子，或使对方无棋可走。",
  "rules.draughts.moving.title": "走子",
  "rules.draughts.moving":
    "棋子只走深色格。兵每次沿斜线向前走一格。\n兵停在对方底线即升为王。王可沿斜线前后走任意格数。",
  "rules.draughts.capturing.title": "吃子",
  "rules.draughts.capturing":
    "向前或向后跳过对方一枚棋子，落在其后的空格。王可以远距离跳吃，落在其后任一空格。\n有吃必吃，能连吃就要吃完。被吃的棋子在整步走完后才拿掉，同一枚棋子不能跳两次。",
  "rules.draughts.huffing.title": "罚子",
  "rules.draughts.huffing":
    "经典规则允许漏吃或不吃完。此时对方有三种选择。\n罚子：拿掉本该吃子的那枚棋子，然后走棋。\n要求吃子：撤销你这一步，你必须吃子。\n继续走棋：照常走下一步。",
  "rules.draughts.ending.title": "胜负",
  "rules.draughts.ending":
    "没有棋子或无棋可走的一方判负。\n同一局面出现三次，或双方各 15 步只走王且没有吃子，判和。",
  "rules.draughts.variant.classic": "即上述规则。其他规则都没有罚子。",
  "rules.draughts.variant.brazilian": "兵只是途经底线时不升王。子少的残局须在限定步数内取胜。",
  "rules.draughts.variant.russian": "子少的残局须在限定步数内取胜。",
  "rules.draughts.variant.pool": "兵只是途经底线时不升王。三王对一王须在 13 步内取胜。",
  "rules.draughts.variant.english": "黑方先走，升王即结束该步。双方各走 40 步王而没有吃子，判和。",
  "rules.draughts.variant.international":
    "双方各走 25 步王而没有吃子，判和。对单王时，三子须在 16 步内取胜，更少则为 5 步。",
  "rules.morris.goal": "三子连线即可吃一子，直到对方只剩两子。",
  "rules.morris.moving.title": "放子与走子",
  "rules.morris.moving":
    "白方先行。双方轮流把九枚棋子放在空点上。放完后，每步沿线把一子移到相邻的空点。\n只剩三子的一方可以飞到任意空点。",
  "rules.morris.mills.title": "成三",
  "rules.morris.mills":
    "己方三子在同一条线上即为成三。每次成三，吃掉对方一子。\n已成三的棋子不能吃，除非对方的棋子都已成三。一步同时成两个三也只吃一子。",
  "rules.morris.coupled.title": "连环三",
  "rules.morris.coupled":
    "成三可以反复拆开再合上。最厉害的是一子离开一个三就合成另一个三，每步都能吃子。出现这种棋形时会提示双方。",
  "rules.morris.ending.title": "胜负",
  "rules.morris.ending":
    "只剩两子或无棋可走的一方判负。\n同一局面出现三次，或双方各 50 步没有放子和吃子，判和。",
  "rules.morris.variant.classic": "即上述规则。",
  "rules.morris.variant.lasker": "每一步都可以选择放子或走子。",
  "rules.morris.variant.twelve": "斜线也能成三，棋盘放满判和。",
  "rules.xiangqi.goal": "将死对方即获胜。红方先行，棋子放在交叉点上。",
  "rules.xiangqi.palace.title": "将帅、士、象",
  "rules.xiangqi.palace":
    "将帅每步直走一格，士每步斜走一格，都不出九宫。将帅不能照面。\n象走田字，象眼被塞不能走，也不能过河。",
  "rules.xiangqi.horse.title": "马、车、兵卒",
  "rules.xiangqi.horse":
    "马走日字，马腿被蹩不能走。\n车沿直线走任意格数。\n兵卒每步向前一格，过河后也可以横走，不能升变。",
  "rules.xiangqi.cannon.title": "炮",
  "rules.xiangqi.cannon":
    "炮的走法与车相同，但吃子时必须恰好隔一个棋子，不论哪一方的。其他棋子怎么走就怎么吃。",
  "rules.xiangqi.ending.title": "胜负",
  "rules.xiangqi.ending":
    "被将军时必须应将。无棋可走即判负，不论是否被将军。\n双方都没有能过河的棋子，或约 50 回合没有吃子，判和。",
  "rules.xiangqi.repetition.title": "循环局面",
  "rules.xiangqi.repetition":
    "同一局面第三次出现时，会警告双方并指出谁须变着。第四次出现即结束对局。\n长将的一方判负；若无长将，长捉一子的一方判负。双方情形相同或均未犯规，判和。",
  "rules.junqi.goal": "夺取对方的军旗。你看得到敌方棋子的位置，却不知道它们是什么。",
  "rules.junqi.army.title": "棋子",
  "rules.junqi.army": "每方 25 枚棋子：九级军衔（下面从大到小排列），以及炸弹、地雷和军旗。",
  "rules.junqi.setup.title": "布阵",
  "rules.junqi.setup":
    "暗中摆满己方半场，五个圆形行营留空。\n军旗放在底线的两个大本营之一。地雷只能放在最后两排。炸弹不能放在第一排。",
  "rules.junqi.moving.title": "走子",
  "rules.junqi.moving":
    "红方先行。棋子在细线公路上每次走一步，在畅通的铁路上可直行任意距离。只有工兵能在铁路上转弯。\n地雷和军旗不能移动。行营中的棋子不能被攻击。",
  "rules.junqi.fights.title": "战斗",
  "rules.junqi.fights":
    "走到敌方棋子上即为进攻。军衔大的获胜，相同则同归于尽。你只知道结果，不知道对方的军衔。\n炸弹与任何棋子同归于尽。工兵能挖地雷，其他棋子与地雷同归于尽。",
  "rules.junqi.ending.title": "胜负",
  "rules.junqi.ending":
    "军旗被夺或无棋可走的一方判负。双方各 35 步没有进攻，判和。\n终局时亮出双方所有棋子。",
  "rules.junqi.variant.classic": "即上述规则。",
  "rules.junqi.variant.chinese": "只有工兵或炸弹能除掉地雷，进入大本营的棋子不能再移动。",
};
