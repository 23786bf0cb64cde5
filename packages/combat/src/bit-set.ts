import { withRoom } from '@bitplay/core/plugin'

/**
 * A set of entities at one bit each. Unlike a dense set it stays in the cache while hits land at random, and is
 * visited in the order of the columns. A second level lets a visit skip 1,024 absent entities at a time.
 */
export class BitSet {
  /** How many of `words` are not 0. */
  private usedWords = 0
  private words = new Int32Array(0)
  /** A bit for each word that is not 0. */
  private summary = new Int32Array(0)

  get isEmpty(): boolean {
    return this.usedWords === 0
  }

  /** Takes only whole numbers. */
  has(eid: number): boolean {
    const { words } = this
    const word = eid >>> 5
    return word < words.length && (words[word] & (1 << eid)) !== 0
  }

  /** Adds or deletes, as `member` says. */
  toggle(eid: number, member: boolean): void {
    if (member) this.add(eid)
    else if (this.has(eid)) this.delete(eid)
  }

  add(eid: number): void {
    const word = eid >>> 5
    const { words } = this
    if (word < words.length && words[word] !== 0) words[word] |= 1 << eid
    else this.addFirst(word, eid)
  }

  /** Visits each member, and drops those that `keep` rejects. `keep` must not add any. */
  retain<Context>(context: Context, keep: (context: Context, eid: number) => boolean): void {
    const { words, summary } = this
    for (let group = 0; group < summary.length && this.usedWords > 0; group++) {
      for (let used = summary[group]; used !== 0; used &= used - 1) {
        const word = group * 32 + lowestBit(used)
        for (let bits = words[word]; bits !== 0; bits &= bits - 1) {
          const eid = word * 32 + lowestBit(bits)
          if (!keep(context, eid)) this.delete(eid)
        }
      }
    }
  }

  private addFirst(word: number, eid: number): void {
    this.words = withRoom(this.words, word)
    this.summary = withRoom(this.summary, word >>> 5)
    this.words[word] = 1 << eid
    this.summary[word >>> 5] |= 1 << word
    this.usedWords++
  }

  private delete(member: number): void {
    const word = member >>> 5
    this.words[word] &= ~(1 << member)
    if (this.words[word] !== 0) return
    this.summary[word >>> 5] &= ~(1 << word)
    this.usedWords--
  }
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits)
}
