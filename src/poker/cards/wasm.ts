import { CARDS } from '../../core/kernels.js';
import { once } from '../../core/memo.js';
import { loadWasm, type WasmConstant, type WasmExports } from '../../core/wasm.js';

interface CardsModule extends WasmExports {
  BATCH: WasmConstant;
  WORDS: WasmConstant;
  CARDS: WasmConstant;
  WINNERS: WasmConstant;
  evaluate(count: number): number;
  deal(rounds: number, cardsPerRound: number): number;
  findWinners(rounds: number, hands: number): void;
}

interface Cards {
  wasm: CardsModule;
  /** The most rounds that one call can take. */
  BATCH: number;
  wordBytes: Uint8Array;
  cardBytes: Uint8Array;
  winnerMasks: Uint16Array;
}

/** Loaded on first use, as `rtp` deals no cards. */
export const cardsModule: () => Cards = once(() => {
  const wasm = loadWasm<CardsModule>(CARDS);
  const [{ buffer }, BATCH] = [wasm.memory, wasm.BATCH.value];
  return {
    wasm,
    BATCH,
    wordBytes: new Uint8Array(buffer, wasm.WORDS.value, BATCH * 64),
    cardBytes: new Uint8Array(buffer, wasm.CARDS.value, BATCH * 32),
    winnerMasks: new Uint16Array(buffer, wasm.WINNERS.value, BATCH),
  };
});
