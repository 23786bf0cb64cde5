import { tagName } from '@bitplay/core'
import { relationUnderPacts, type Relation } from '@bitplay/rules'
import type { World } from 'bitecs'
import type { Pact } from '../components.ts'

/** A power of two. A pair of teams that shares its slot with another is only worked out more often. */
const SLOTS = 256
const UNKNOWN = { fromId: -1, toId: -1, relation: 'hostile' as Relation }

/** How teams stand towards each other: by their pact, or else by the rule. */
export class RelationIndex {
  /** By the team that a pact is from, and then the one that it is to. */
  readonly pacts = new Map<string, Map<string, Relation>>()
  /** The latest answers by ids, which spare a hit the comparing of strings. */
  private readonly recent = Array.from({ length: SLOTS }, () => UNKNOWN)
  private readonly pactOf = (from: string, to: string): Relation | undefined => this.pacts.get(from)?.get(to)

  constructor(
    private readonly world: World,
    private readonly squads: boolean,
  ) {}

  setPacts(list: readonly Pact[]): void {
    const { pacts } = this
    pacts.clear()
    this.recent.fill(UNKNOWN)
    for (const { from, to, relation } of list) {
      pacts.set(from, (pacts.get(from) ?? new Map<string, Relation>()).set(to, relation))
    }
  }

  byTags(from: string, to: string): Relation {
    return relationUnderPacts(from, to, this.pactOf, this.squads)
  }

  byIds(fromId: number, toId: number): Relation {
    const slot = (fromId * 17 + toId) & (SLOTS - 1)
    const known = this.recent[slot]
    return known.fromId === fromId && known.toId === toId ? known.relation : this.remember(slot, fromId, toId)
  }

  private remember(slot: number, fromId: number, toId: number): Relation {
    const relation = this.byTags(tagName(this.world, fromId), tagName(this.world, toId))
    this.recent[slot] = { fromId, toId, relation }
    return relation
  }
}
