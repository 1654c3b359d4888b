/** A corner of a game in full swing, as each game's picture. */
export const COVERS = /** @type {Record<string, {position: string, crop: string}>} */ ({
  draughts: {
    position: "W:Wa3,c3,g3,d4,f4,b2,d2,Kh4:Bb6,d6,f6,c5,g5,c7,e7,h6",
    crop: "200 200 500 400",
  },
  morris: {
    position: "B../.W./.BW/.WB.WB/B../WWW/..B w 2 2",
    crop: "0 90 740 560",
  },
  xiangqi: {
    position: "r1bakab1r/9/1cn3nc1/p1p1p3p/6p2/2P6/P3P1P1P/2N1C1NC1/9/R1BAKABR1 w",
    crop: "216 518 512 410",
  },
  junqi: {
    position: "xxxxx/xxxxx/x1x1x/xx1xx/xxx1x/x1xxx/DG1RM/B1E1C/RJ1PL/E1D1B/JNCEP/NFNLL r",
    crop: "112 246 324 270",
  },
});
