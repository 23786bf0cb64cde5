import { coreOf, findByStableId, getStableId } from '@bitplay/core'
import { exists, withRoom } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { NetId } from './values.ts'

/** An entity's change of name. */
export interface Rename {
  readonly eid: number
  readonly from: NetId
  readonly to: NetId
}

/** The names that entities have on the wire. Only a new stable id changes one, and a number is never given twice. */
export class NetIds {
  /** By entity: its number, or 0 if it goes by a stable id or has no name yet. */
  private numbers = new Float64Array(0)
  /** By entity: the stable id that it goes by. */
  private readonly stableIds = new Map<number, string>()
  private readonly byId = new Map<NetId, number>()
  /** By entity: the number that it had before its stable id, which messages on their way may still use. */
  private readonly formerNumbers = new Map<number, number>()
  private last = 0

  constructor(private readonly world: World) {}

  /** The authority gives an entity its name at the first need. A client knows only those that it was told. */
  of(eid: number): NetId {
    const known = this.nameOf(eid)
    if (known !== undefined || !exists(this.world, eid)) return known ?? 0
    const stableId = getStableId(this.world, eid)
    if (!coreOf(this.world).settings.authority) return stableId || 0
    // An entity that gave up its stable id keeps it as its name, so the next holder gets a number until `adopt`.
    const id = stableId === '' || this.byId.has(stableId) ? ++this.last : stableId
    this.bind(eid, id)
    return id
  }

  /** The number that an entity goes by, or 0. */
  numberOf(eid: number): number {
    return eid >= 0 && eid < this.numbers.length ? this.numbers[eid] : 0
  }

  find(id: NetId): number {
    return this.byId.get(id) ?? (typeof id === 'string' ? findByStableId(this.world, id) : 0)
  }

  bind(eid: number, id: NetId): void {
    this.numbers = withRoom(this.numbers, eid)
    if (typeof id === 'number') this.numbers[eid] = id
    else this.stableIds.set(eid, id)
    this.byId.set(id, eid)
  }

  rebind(eid: number, id: NetId): void {
    const former = this.forget(eid)
    this.bind(eid, id)
    if (typeof former !== 'number') return
    this.formerNumbers.set(eid, former)
    this.byId.set(former, eid)
  }

  /** Has an entity that is named already go by its present stable id. One that still had that name gets a number. */
  adopt(eid: number): Rename[] {
    const from = this.nameOf(eid)
    const to = from === undefined ? '' : getStableId(this.world, eid)
    if (from === undefined || to === '' || to === from) return []
    const holder = this.byId.get(to)
    const renames: Rename[] = holder === undefined ? [] : [{ eid: holder, from: to, to: ++this.last }]
    renames.push({ eid, from, to })
    for (const rename of renames) this.rebind(rename.eid, rename.to)
    return renames
  }

  /** Returns the name that the entity had, if any. */
  forget(eid: number): NetId | undefined {
    const id = this.nameOf(eid)
    if (id === undefined) return undefined
    this.byId.delete(id)
    this.numbers[eid] = 0
    this.stableIds.delete(eid)
    this.byId.delete(this.formerNumbers.get(eid) ?? 0)
    this.formerNumbers.delete(eid)
    return id
  }

  private nameOf(eid: number): NetId | undefined {
    return this.numberOf(eid) || this.stableIds.get(eid)
  }
}
