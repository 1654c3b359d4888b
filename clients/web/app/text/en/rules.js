export default {
  "rules.draughts.goal": "Take all your opponent’s pieces, or leave them without a move.",
  "rules.draughts.moving.title": "Moving",
  "rules.draughts.moving":
    "Play is on the dark squares. A man steps one square diagonally forward.\nA man that ends its move on the far row becomes a king. A king moves any distance along a diagonal, forward or back.",
  "rules.draughts.capturing.title": "Capturing",
  "rules.draughts.capturing":
    "Jump an enemy piece, forward or back, to the empty square behind it. A king may jump from afar and land on any free square beyond.\nCapturing is compulsory, and the piece goes on jumping while it can. The jumped pieces leave only when the move ends, and none is jumped twice.",
  "rules.draughts.huffing.title": "Huffing",
  "rules.draughts.huffing":
    "In the classic game you may skip a capture, or stop one short. Your opponent then has three answers.\nHuff: take the piece that should have captured off the board, and then move.\nDemand: your move is undone, and you must capture.\nPlay on: make a move as if nothing had happened.",
  "rules.draughts.ending.title": "The end",
  "rules.draughts.ending":
    "You lose when you have no piece or no move.\nThe game is drawn when a position comes for the third time, or after 15 moves each in which only kings move and nothing is taken.",
  "rules.draughts.variant.classic": "These are the rules above. No other variant has huffing.",
  "rules.draughts.variant.brazilian":
    "A man that only passes the far row stays a man. Small endgames must be won within a set number of moves.",
  "rules.draughts.variant.russian": "Small endgames must be won within a set number of moves.",
  "rules.draughts.variant.pool":
    "A man that only passes the far row stays a man. Three kings have 13 moves to beat one.",
  "rules.draughts.variant.english":
    "Black begins, and crowning ends the move. It is a draw after 40 king moves each without a capture.",
  "rules.draughts.variant.international":
    "It is a draw after 25 king moves each without a capture. Against a lone king, three pieces have 16 moves to win, and fewer have 5.",
  "rules.morris.goal": "Line up three men to take one, until your opponent has only two.",
  "rules.morris.moving.title": "Placing and moving",
  "rules.morris.moving":
    "White begins. Take turns placing your nine men on empty points. After that, a move slides one man along a line to the next empty point.\nA player who is down to three men may fly to any empty point.",
  "rules.morris.mills.title": "Mills",
  "rules.morris.mills":
    "Three of your men on one line are a mill. Each time you close one, take an enemy man off the board.\nA man in a mill is safe, unless all its fellows are in mills too. Two mills closed at once take only one man.",
  "rules.morris.coupled.title": "Coupled mills",
  "rules.morris.coupled":
    "You may open a mill and close it again as often as you like. Best of all is a man that closes one mill by leaving another, for it takes a man on every move. Both players are told when that arises.",
  "rules.morris.ending.title": "The end",
  "rules.morris.ending":
    "You lose when you have only two men, or no move.\nThe game is drawn when a position comes for the third time, or after 50 moves each with no man placed or taken.",
  "rules.morris.variant.classic": "These are the rules above.",
  "rules.morris.variant.lasker": "Each turn you choose between placing and moving.",
  "rules.morris.variant.twelve": "The diagonals make mills too, and a full board is a draw.",
  "rules.xiangqi.goal": "Checkmate the enemy general. Red moves first, and pieces stand on the crossings.",
  "rules.xiangqi.palace.title": "General, advisors and elephants",
  "rules.xiangqi.palace":
    "The general steps one point along a line, and an advisor one point diagonally. Neither leaves the palace. The two generals may never face each other on an open file.\nAn elephant goes exactly two points diagonally, over an empty point, and never crosses the river.",
  "rules.xiangqi.horse.title": "Horse, chariot and soldier",
  "rules.xiangqi.horse":
    "A horse goes one point straight and then one diagonally outward. It cannot jump: a piece on the first point blocks it.\nA chariot runs any distance along a line.\nA soldier steps forward, and once across the river also sideways. It is never promoted.",
  "rules.xiangqi.cannon.title": "The cannon",
  "rules.xiangqi.cannon":
    "A cannon moves like a chariot, but captures only by jumping exactly one piece of either colour. Every other piece captures as it moves.",
  "rules.xiangqi.ending.title": "The end",
  "rules.xiangqi.ending":
    "You may not leave your general in check. If you have no legal move, you lose, in check or not.\nThe game is drawn when neither side has a piece that can cross the river, or after about 50 moves each without a capture.",
  "rules.xiangqi.repetition.title": "Repetition",
  "rules.xiangqi.repetition":
    "When a position comes for the third time, both players are warned and told who must vary. The fourth time ends the game.\nA side that checked with every move loses. Failing that, a side that chased one piece with every move loses. If both did the same, or neither did, it is a draw.",
  "rules.junqi.goal": "Capture the enemy flag. You see where their pieces stand, but not what they are.",
  "rules.junqi.army.title": "The army",
  "rules.junqi.army":
    "Each side has 25 pieces: soldiers of nine ranks, listed here from the strongest down, with bombs, landmines and the flag.",
  "rules.junqi.setup.title": "Setting up",
  "rules.junqi.setup":
    "Fill your half in secret, leaving the five round camps empty.\nThe flag goes in one of the two headquarters on your back row. Mines go in the two back rows. Bombs may not stand in the front row.",
  "rules.junqi.moving.title": "Moving",
  "rules.junqi.moving":
    "Red begins. A piece goes one step along a thin road, or any distance along a straight, free stretch of railway. Only an engineer may turn corners on the railway.\nMines and the flag never move. A piece in a camp cannot be attacked.",
  "rules.junqi.fights.title": "Fights",
  "rules.junqi.fights":
    "Move onto an enemy piece to attack it. The higher rank wins, and equals both fall. You learn the outcome, but never the enemy’s rank.\nA bomb destroys anything, and itself. An engineer clears a mine; any other attacker falls with the mine.",
  "rules.junqi.ending.title": "The end",
  "rules.junqi.ending":
    "You lose when your flag is taken or you have no move. After 35 moves each without an attack, the game is drawn.\nBoth armies are shown at the end.",
  "rules.junqi.variant.classic": "These are the rules above.",
  "rules.junqi.variant.chinese":
    "Only an engineer or a bomb removes a mine, and a piece in a headquarters never moves again.",
};
