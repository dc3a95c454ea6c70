// A pay table or prices by stage must never be typed as one margin. This is never run.
import {
  odds,
  type Result,
  Round,
  type RoundOptions,
  type ScenarioInput,
  simulate,
} from 'hedgeem-rtp';

export async function simulations(scenario: ScenarioInput): Promise<Result[]> {
  const fromFile = await simulate('game.yaml');
  // @ts-expect-error
  fromFile.cells[0].houseMargin satisfies number;
  // @ts-expect-error
  await simulate({ houseMargn: 0.03 });
  return [
    await simulate(scenario, { rounds: '2M' }),
    await simulate({ houseMargin: { TURN: '3%' } }),
    await simulate({ sweep: { payTable: ['a.csv', 'b.csv'] } }),
  ];
}

export function rounds(options: RoundOptions): unknown[] {
  const { hands, board } = options;
  return [
    new Round(options),
    new Round({ hands, board, houseMargin: { TURN: 0.03 } }),
    odds(hands, { board, payTable: 'table.csv' }),
  ];
}
