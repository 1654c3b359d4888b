/** A corner of a game in full swing, as each game's picture. */
export const COVERS = /** @type {Record<string, {position: string, crop: string, marks?: Marks}>} */ ({
  draughts: {
    position: "W:Wa3,c3,g3,d4,f4,b2,d2,Kh4:Bb6,d6,f6,c5,g5,c7,e7,h6",
    crop: "200 200 500 400",
  },
  morris: {
    position: ".../BW./.BW/.WB.W./B../WWW/... w 2 2",
    marks: { lines: [["b2", "d2", "f2"]] },
    crop: "80 125 580 490",
  },
  xiangqi: {
    position: "3akab2/9/9/9/9/9/2n1P1p2/4C1N2/3r5/2BAKAB2 w",
    crop: "210 612 524 418",
  },
  junqi: {
    position: "xxxxx/xxxxx/x1x1x/xx1xx/xxx1x/x1xxx/DGMR1/B1E1C/RJ1PL/E1D1B/JNCEP/NFNLL r",
    crop: "106 245 336 272",
  },
});
