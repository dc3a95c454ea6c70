// Types that catch a misspelt stage, rounding or strategy when a program is compiled.

import type { ByStage } from '../hedgeem/rules/by-stage.js';
import type { PayRow } from '../hedgeem/rules/pay-table.js';
import type { RoundingUsed, Rung } from '../hedgeem/rules/rounding.js';
import type { BettingStage } from '../hedgeem/rules/stages.js';
import type { BetRule, Pick } from '../hedgeem/rules/strategy.js';

type Named<Stage extends BettingStage, Nickname = never> = Stage | Lowercase<Stage> | Nickname;
type Ante = Named<'ANTE-BET', 'ante'>;
type PreFlop = Named<'PRE-FLOP', 'hole'>;
type Flop = Named<'POST-FLOP', 'flop'>;
type Turn = Named<'TURN'>;
type StageName = Ante | PreFlop | Flop | Turn;

type Joined<First extends string, Next extends string> = First | Next | `${First}+${Next}`;
/** Such as `flop+turn`, in the order of play. */
type StagesText = Joined<Joined<Joined<Ante, PreFlop>, Flop>, Turn> | 'all' | 'every-combination';

type OrByStage<Value> = Value | { [Stage in StageName]?: Value };
type Figure = number | string;

type Rule = { pick?: BetRule['pick'] } & { [Key in Exclude<keyof BetRule, 'pick'>]?: Figure };
type StageRules = { [Stage in StageName]?: Rule | BetRule['pick'] };

/** The settings that hold names, each as a program may write it. */
export interface Spellings {
  activeBettingStages: StagesText | readonly StagesText[];
  houseMargin: OrByStage<Figure> | ByStage<number | null> | null;
  rounding: OrByStage<
    RoundingUsed | `ladder:${string}` | readonly { [Key in keyof Rung]: Figure }[]
  >;
  maxOdds: OrByStage<Figure | null>;
  payTable: string | readonly PayRow[] | null;
  strategy: Pick | (Rule & StageRules & { name?: string; stages?: StageRules });
}

/**
 * `Options`, except that a name may also be a plain `string`, which is checked at run time. The
 * compiler widens `const game = { rounding: 'ladder' }` to `string`, and `rtp(game)` must compile.
 * @typeParam Text What the compiler found where names go. A function leaves it to be inferred.
 */
export type Spelt<Options, Text> = Options extends string
  ? Options | (string extends Options ? never : string extends Text ? Text : never)
  : { [Key in keyof Options]: Spelt<Options[Key], Text> };
