export default {
  // Headings
  "rules.start": "The start",
  "rules.moving": "Moving",
  "rules.capturing": "Capturing",
  "rules.huffing": "Huffing",
  "rules.mills": "Mills",
  "rules.pieces": "The pieces",
  "rules.check": "Check and mate",
  "rules.repetition": "Repetition",
  "rules.fights": "Fights",
  "rules.ending": "The end",

  // Draughts
  "rules.draughts.goal": "Take all your opponent’s pieces, or leave them without a move.",
  "rules.draughts.start":
    "Play is on the dark squares. Each side starts with {men} men, and {side} moves first. You take turns, and may not pass.",
  "rules.draughts.start.example": "The start, with White at the bottom.",
  "rules.draughts.man.title": "A man",
  "rules.draughts.man": "A man steps one square diagonally forward.",
  "rules.draughts.man.example": "This man has two moves.",
  "rules.draughts.crowning.title": "Crowning",
  "rules.draughts.crowning": "A man that ends its move on the far row becomes a king.",
  "rules.draughts.crowning.example": "One more step, and this man is a king.",
  "rules.draughts.king.title": "A king",
  "rules.draughts.king": "A king moves any distance along a free diagonal, forward or back.",
  "rules.draughts.king.example": "Only its own men and the edge stop this king.",
  "rules.draughts.shortKing.title": "A king",
  "rules.draughts.shortKing": "A king steps one square diagonally, forward or back.",
  "rules.draughts.shortKing.example": "This king has four moves.",
  "rules.draughts.jump.title": "A jump",
  "rules.draughts.jump":
    "Capture a neighbouring enemy piece, forward or back, by jumping to the empty square behind it.",
  "rules.draughts.jump.example": "White can take either man.",
  "rules.draughts.forwardJump.title": "A jump",
  "rules.draughts.forwardJump":
    "Capture a neighbouring enemy piece by jumping to the empty square behind it. A man jumps only forward, and a king both ways.",
  "rules.draughts.forwardJump.example": "The man behind is safe.",
  "rules.draughts.duty.title": "You must capture",
  "rules.draughts.duty": "If you can capture, you must, and the piece goes on jumping while it can.",
  "rules.draughts.duty.example": "This man takes all three in one move.",
  "rules.draughts.choice.title": "A free choice",
  "rules.draughts.choice": "Among several captures you may choose any, even a smaller one.",
  "rules.draughts.choice.example": "White may take one man on the left, or two on the right.",
  "rules.draughts.most.title": "Take the most",
  "rules.draughts.most":
    "You must choose a capture that takes the most pieces. A king counts as one, like a man.",
  "rules.draughts.most.example": "White must take the two on the right.",
  "rules.draughts.kingJump.title": "A king’s jump",
  "rules.draughts.kingJump":
    "A king may jump a piece from afar. If it cannot go on, it lands on any free square behind that piece.",
  "rules.draughts.kingJump.example": "Every marked square will do.",
  "rules.draughts.kingGoesOn.title": "A king must go on",
  "rules.draughts.kingGoesOn":
    "If the king can jump again from one of the squares behind the piece, it must land on such a square.",
  "rules.draughts.kingGoesOn.example": "The king must turn in the middle, and take both men.",
  "rules.draughts.passesFarRow.title": "Passing the far row",
  "rules.draughts.passesFarRow": "A man that only passes the far row during a capture stays a man.",
  "rules.draughts.passesFarRow.example": "It jumps in and out again, and is not crowned.",
  "rules.draughts.crownedOnTheWay.title": "Crowned on the way",
  "rules.draughts.crownedOnTheWay":
    "A man that reaches the far row during a capture is a king at once, and goes on as one.",
  "rules.draughts.crownedOnTheWay.example": "The new king takes the second man from afar.",
  "rules.draughts.crowningEnds.title": "Crowning ends the move",
  "rules.draughts.crowningEnds": "A man that jumps to the far row is crowned, and stops there.",
  "rules.draughts.crowningEnds.example": "The second man is not taken in this move.",
  "rules.draughts.victimsStay":
    "Jumped pieces leave the board only when the move ends. Until then they are in the way, and none is jumped twice.",
  "rules.draughts.lapse.title": "A skipped capture",
  "rules.draughts.lapse":
    "In this variant alone, you can skip a capture or stop one short. Your opponent then chooses one of the three answers below.",
  "rules.draughts.lapse.example": "The ringed man should capture, but White moves another.",
  "rules.draughts.huff": "Huff: they take a piece that should have captured off the board, and then move.",
  "rules.draughts.demand": "Demand: your move is undone, and you must make a complete capture.",
  "rules.draughts.playOn": "Play on: they make a move, and give up the other two answers.",
  "rules.draughts.longDiagonal.title": "The long diagonal",
  "rules.draughts.longDiagonal":
    "A lone king that has the long diagonal to itself draws after only {moves} moves each against three pieces, with a king among them.",
  "rules.draughts.longDiagonal.example": "White must win, or get onto that diagonal, in {moves} moves.",
  "rules.draughts.loss": "You lose when you have no piece left, or no move.",
  "rules.draughts.repetition":
    "It is a draw when a position comes for the third time, with the same side to move.",
  "rules.draughts.quiet":
    "It is a draw after {moves} moves each in which only kings move and nothing is taken.",
  "rules.draughts.againstTwo":
    "A lone king draws after {moves} moves each against one or two pieces, with a king among them.",
  "rules.draughts.againstThree":
    "A lone king draws after {moves} moves each against three pieces, with a king among them.",
  "rules.draughts.threeKings": "A lone king draws after {moves} moves each against three kings with no men.",
  "rules.draughts.fourOrFive":
    "With four or five pieces on the board and a king on each side, it is a draw after {moves} moves each without a capture or a crowning.",
  "rules.draughts.sixOrSeven": "With six or seven pieces, that limit is {moves} moves each.",

  // Morris
  "rules.morris.goal": "Line up three men to take one, until your opponent has only two.",
  "rules.morris.start":
    "The board starts empty, and each side has {men} men in hand. White begins. Take turns placing one on any empty point. You may not pass.",
  "rules.morris.start.example": "Men stand on the 24 points where lines meet.",
  "rules.morris.slide.title": "Sliding",
  "rules.morris.slide": "A man on the board slides along a line to the next point, which must be empty.",
  "rules.morris.slide.example": "This man has four moves.",
  "rules.morris.fly.title": "Flying",
  "rules.morris.fly":
    "With only three men left, counting those in hand, you may move one to any empty point.",
  "rules.morris.fly.example": "White has three men, and flies across the board.",
  "rules.morris.placeFirst": "You must place all your men before you move one.",
  "rules.morris.placeOrSlide": "While you have men in hand, you choose each turn between placing and moving.",
  "rules.morris.mill.title": "A mill",
  "rules.morris.mill":
    "Three of your men on one line are a mill. Each time you close one, you take an enemy man off the board.",
  "rules.morris.mill.example": "White closes a mill, and takes one of the ringed men.",
  "rules.morris.safe.title": "Safe in a mill",
  "rules.morris.safe":
    "A man in a mill cannot be taken, unless all that side’s men on the board are in mills.",
  "rules.morris.safe.example": "Only the ringed man can be taken.",
  "rules.morris.coupled.title": "Coupled mills",
  "rules.morris.coupled":
    "You may open and close a mill as often as you like. Best is a man that closes one mill by leaving another. Both players are told when that arises.",
  "rules.morris.coupled.example": "This man takes one on every move, up and down.",
  "rules.morris.diagonal.title": "Diagonals",
  "rules.morris.diagonal": "The four diagonal lines count for moves and mills, like the others.",
  "rules.morris.diagonal.example": "White closes a mill on a diagonal.",
  "rules.morris.twoMills": "Two mills closed at once take only one man.",
  "rules.morris.blocked.title": "No move",
  "rules.morris.blocked": "You lose when it is your turn and you cannot move.",
  "rules.morris.blocked.example": "All four white men are shut in, so Black has won.",
  "rules.morris.twoMen": "You lose when you have only two men left, counting those in hand.",
  "rules.morris.full": "It is a draw when the board is full.",
  "rules.morris.repetition":
    "It is a draw when a position comes for the third time, with the same side to move.",
  "rules.morris.quiet": "It is a draw after {moves} moves each with no man placed or taken.",

  // Xiangqi
  "rules.xiangqi.goal": "Checkmate the enemy general.",
  "rules.xiangqi.start":
    "Pieces stand on the crossings. The river parts the two halves, and each side has a palace: the nine points marked by a cross. Red begins, and you may not pass. You capture by moving onto an enemy piece.",
  "rules.xiangqi.start.example": "The start, with Red at the bottom. Each side has these 16 pieces:",
  "rules.xiangqi.general.title": "General",
  "rules.xiangqi.general": "One point along a line. It never leaves the palace.",
  "rules.xiangqi.general.example": "In a corner of the palace it has two moves.",
  "rules.xiangqi.advisor.title": "Advisor",
  "rules.xiangqi.advisor": "One point diagonally. It never leaves the palace.",
  "rules.xiangqi.advisor.example": "From the centre it reaches the four corners.",
  "rules.xiangqi.elephant.title": "Elephant",
  "rules.xiangqi.elephant": "Exactly two points diagonally, over an empty point. It never crosses the river.",
  "rules.xiangqi.elephant.example": "The black soldier blocks one of its four ways.",
  "rules.xiangqi.horse.title": "Horse",
  "rules.xiangqi.horse":
    "One point along a line, then one diagonally outward. It cannot jump: a piece on the first point blocks it.",
  "rules.xiangqi.horse.example": "The soldier in front takes away two moves.",
  "rules.xiangqi.chariot.title": "Chariot",
  "rules.xiangqi.chariot": "Any distance along a free line.",
  "rules.xiangqi.chariot.example": "It can take the horse, and stops before its own pieces.",
  "rules.xiangqi.cannon.title": "Cannon",
  "rules.xiangqi.cannon":
    "It moves like a chariot, but captures only by jumping exactly one piece of either colour.",
  "rules.xiangqi.cannon.example": "It can take the chariot over the soldier, but not the soldier.",
  "rules.xiangqi.soldier.title": "Soldier",
  "rules.xiangqi.soldier":
    "One point forward, and once across the river also one sideways. It never goes back, and is never promoted.",
  "rules.xiangqi.soldier.example": "The soldier across the river has three moves. The other has one.",
  "rules.xiangqi.check.title": "Check",
  "rules.xiangqi.check":
    "A general that could be taken is in check. You must end the check at once, and no move may leave your own general in check.",
  "rules.xiangqi.check.example": "The chariot gives check. Red can block with the advisor, or step aside.",
  "rules.xiangqi.facing.title": "Facing generals",
  "rules.xiangqi.facing": "The generals may never stand on one file with nothing between them.",
  "rules.xiangqi.facing.example": "Red’s general may not step to the left.",
  "rules.xiangqi.checkmate.title": "Checkmate",
  "rules.xiangqi.checkmate": "If you cannot end a check, you lose.",
  "rules.xiangqi.checkmate.example": "One chariot checks, and the other guards the way out.",
  "rules.xiangqi.stalemate": "If you have no legal move, you lose even when you are not in check.",
  "rules.xiangqi.perpetualCheck.title": "Perpetual check",
  "rules.xiangqi.perpetualCheck":
    "When a position comes for the fourth time, a side that gave check with every move loses.",
  "rules.xiangqi.perpetualCheck.example": "The chariot checks up and down. Red must vary, or lose.",
  "rules.xiangqi.perpetualChase.title": "Perpetual chase",
  "rules.xiangqi.perpetualChase":
    "Failing that, a side loses if every move, with no check among them, made a new threat to take one and the same unprotected piece.",
  "rules.xiangqi.perpetualChase.example":
    "The chariot follows the cannon to and fro. Red must vary, or lose.",
  "rules.xiangqi.protected.title": "A protected piece",
  "rules.xiangqi.protected":
    "You may chase a piece that is protected. But a horse or cannon may not chase a chariot, nor an advisor or elephant a chariot, horse or cannon.",
  "rules.xiangqi.protected.example": "Black’s chariot protects the cannon, so this chase is a draw.",
  "rules.xiangqi.fourthTime":
    "At the third time both players are warned, and told who must vary. If neither side is at fault, or both are alike, the fourth time is a draw.",
  "rules.xiangqi.mayChase": "A soldier or a general may chase any piece without losing.",
  "rules.xiangqi.noChase":
    "It is no chase to attack a soldier that has not crossed the river, to attack two pieces in turn, or to offer an exchange of like pieces.",
  "rules.xiangqi.noAttackers":
    "It is a draw when neither side has a piece that can cross the river: a chariot, horse, cannon or soldier.",
  "rules.xiangqi.quiet":
    "It is a draw after {moves} moves each without a capture. For the side that has checked more in that time, each check after its tenth adds one move to the limit.",
  "rules.xiangqi.time":
    "If your time runs out you lose, but it is a draw when your opponent has no piece that can cross the river.",

  // Junqi
  "rules.junqi.goal": "Capture the enemy flag. You see where their pieces stand, but not what they are.",
  "rules.junqi.start":
    "Each side fills its half in secret with 25 pieces, and leaves the five round camps empty. Red begins. You take turns, and may not pass.",
  "rules.junqi.start.example":
    "One possible start, as Red sees it. An army has these pieces, with the soldiers from the strongest down:",
  "rules.junqi.flagPlace": "The flag goes in one of the two headquarters on your back row.",
  "rules.junqi.minePlace": "Mines go in the two back rows.",
  "rules.junqi.bombPlace": "Bombs may not stand in the front row.",
  "rules.junqi.road.title": "Roads",
  "rules.junqi.road": "A piece goes one step along any line.",
  "rules.junqi.road.example": "From the middle camp, eight roads lead out.",
  "rules.junqi.railway.title": "Railways",
  "rules.junqi.railway":
    "On a railway it may instead run any distance in a straight line, over empty points.",
  "rules.junqi.railway.example": "The brigadier can run across the front and attack.",
  "rules.junqi.engineer.title": "Engineers",
  "rules.junqi.engineer": "Only an engineer may turn corners on the railway.",
  "rules.junqi.engineer.example": "It reaches the far side around two corners.",
  "rules.junqi.camp":
    "A piece in a camp cannot be attacked, but may attack out of it. Either side may enter any empty camp.",
  "rules.junqi.immobile": "Mines and the flag never move.",
  "rules.junqi.mayLeave": "Any other piece may leave a headquarters.",
  "rules.junqi.held": "A piece in a headquarters, on either side, never moves again.",
  "rules.junqi.attack.title": "An attack",
  "rules.junqi.attack":
    "Move onto an enemy piece to attack it. The higher rank wins, and equals both fall. An attacker that wins takes the point. You learn who fell, but not the enemy’s rank.",
  "rules.junqi.attack.example": "The general beats the colonel. In play you would not see Blue’s ranks.",
  "rules.junqi.bomb": "A bomb falls together with whatever it attacks or is attacked by, even a mine.",
  "rules.junqi.mineFalls":
    "An engineer clears a mine and lives. Any other soldier falls together with the mine.",
  "rules.junqi.mineStays":
    "An engineer clears a mine and lives. Any other soldier falls, and the mine stays.",
  "rules.junqi.marshal": "When a field marshal falls, that side’s flag is shown to everyone.",
  "rules.junqi.flag":
    "You lose when your flag is taken or bombed. Both armies are shown when the game is over.",
  "rules.junqi.noMove":
    "You lose when it is your turn and you cannot move. If your opponent could not move either, it is a draw.",
  "rules.junqi.quiet":
    "It is a draw after {moves} moves each without an attack. Repeating a position does not end the game.",
};
