// The types of hedgeem-rtp/odds stand without Node's, and are tight. This is never run.
import { evaluate, gameRecord, InputError, odds, type PayRow, Round } from 'hedgeem-rtp/odds';

declare const payTable: PayRow[];
const deal = { hands: ['AsKd', 'QhQc'], board: '2h7d9c3sKh' };
const round = new Round({ ...deal, activeBettingStages: ['TURN'], payTable, maxWin: 100_000 });
odds(round.hands, { board: round.board, rounding: { TURN: 'floor:0.1' } });
gameRecord({ ...deal, rounding: 'ladder' }).handStageInfoList[0].oddsRounded satisfies number;
new InputError('reason').place satisfies string | undefined;
export const isFull = evaluate(deal.board).category === 'full-house';

// @ts-expect-error
evaluate(deal.board).category === 'full house';
// @ts-expect-error
new Round({ ...deal, activeBettingStages: ['TRUN'] });
// @ts-expect-error
odds(deal.hands, { rounding: 'laddr' });
// @ts-expect-error
odds(deal.hands, { houseMargin: { TRUN: 0.03 } });
// @ts-expect-error
gameRecord({ ...deal, payTable: 'pay.csv' });
// @ts-expect-error
process.exit();
