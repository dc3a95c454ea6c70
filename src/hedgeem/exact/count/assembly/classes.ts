// Many spots have the same counts. Each spot gets a key, which holds all that its counts depend on.
// Spots with equal keys form a class, which is added to the table once, times its size. Keys are
// compared whole, so nothing is guessed.
import { RANKS } from './spot';

// A class is its size, its slot in SLOTS, the RANKS of its first spot, and then its key.
const SLOT: i32 = 4;
const FIRST_RANKS: i32 = 16;
const KEY: i32 = 32;
const LONGEST_KEY: i32 = 16384;

const CLASS_PAGES: i32 = 384;
const CLASSES: usize = (<usize>memory.grow(CLASS_PAGES)) << 16;
/** A hash table of the classes' addresses, with linear probing. At most half is ever in use. */
const SLOT_BITS: i32 = 18;
const SLOTS: usize = (<usize>memory.grow(4 << (SLOT_BITS - 16))) << 16;

let classes: usize = 0;
let keyBytes: usize = 0;

/** Where the next spot's key goes. After `takeClass`, it holds the key of that class. */
// @inline
export function keyPlace(): usize {
  return CLASSES + classes * (keyBytes + KEY) + KEY;
}

// @inline
export function classesAreFull(): bool {
  const isOutOfRoom = keyPlace() + LONGEST_KEY > CLASSES + (CLASS_PAGES << 16);
  return isOutOfRoom || <i32>classes === 1 << (SLOT_BITS - 1);
}

/** Fletcher's two running sums, mixed down to a slot. */
// @inline
function slotOf(key: usize): u32 {
  let sum = i64x2.splat(0);
  let sums = sum;
  for (let part = key; part < key + keyBytes; part += 16) {
    sum = i64x2.add(sum, v128.load(part));
    sums = i64x2.add(i64x2.add(sums, sum), i64x2.shr_u(sum, 19));
  }
  const low = <u64>i64x2.extract_lane(sums, 0) * 0x9e3779b97f4a7c15;
  const both = (low ^ (low >> 32)) + i64x2.extract_lane(sums, 1);
  return <u32>((both * 0xbf58476d1ce4e5b9) >> (64 - SLOT_BITS));
}

// @inline
function sameKey(a: usize, b: usize): bool {
  let differences = i8x16.splat(0);
  for (let part: usize = 0; part < keyBytes; part += 16) {
    differences = v128.or(differences, v128.xor(v128.load(a + part), v128.load(b + part)));
  }
  return !v128.any_true(differences);
}

/**
 * Adds the spot in RANKS to the class of the key at `keyPlace`.
 * @param bytes A multiple of 16, and the same until every class is taken.
 */
export function addToClass(bytes: usize): void {
  keyBytes = bytes;
  const key = keyPlace();
  let slot = slotOf(key);
  for (let known = load<u32>(SLOTS + 4 * slot); known; known = load<u32>(SLOTS + 4 * slot)) {
    if (sameKey(known + KEY, key)) {
      store<u32>(known, load<u32>(known) + 1);
      return;
    }
    slot = (slot + 1) & ((1 << SLOT_BITS) - 1);
  }
  const place = key - KEY;
  store<u32>(SLOTS + 4 * slot, place);
  store<u32>(place, 1);
  store<u32>(place, slot, SLOT);
  v128.store(place, v128.load(RANKS), FIRST_RANKS);
  classes++;
}

/** Takes a class out, puts one of its spots in RANKS, and gives its size: 0 if none is left. */
export function takeClass(): u32 {
  if (classes === 0) return 0;
  classes--;
  const place = keyPlace() - KEY;
  store<u32>(SLOTS + 4 * load<u32>(place, SLOT), 0);
  v128.store(RANKS, v128.load(place, FIRST_RANKS));
  return load<u32>(place);
}
