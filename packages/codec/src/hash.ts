/** Two unsigned 32-bit words that stand for some bytes. They show up accidents, not tampering. */
export function hashBytes(bytes: Uint8Array): [high: number, low: number] {
  let high = 0x811c9dc5
  let low = 0x2545f491
  for (let i = 0; i < bytes.length; i++) {
    high = stir(high ^ bytes[i], 0x85ebca6b)
    low = stir(low ^ bytes[i], 0xc2b2ae35)
  }
  return [stir(high, 0x27d4eb2f) >>> 0, stir(low, 0x27d4eb2f) >>> 0]
}

/** Spreads every bit over the word, and loses none. */
function stir(word: number, oddFactor: number): number {
  const product = Math.imul(word, oddFactor)
  return product ^ (product >>> 15)
}
