import { attach, refreshAudiences, type Component, type Pool } from '@bitplay/core'
import { follow, handleOf, type ColumnHandle, type Handle, type PoolHandle } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { CONTENTS, STACK } from '../components.ts'
import type { Catalogue } from '../items/catalogue.ts'

/** What a container holds, with all that the containers in it do. */
export interface Totals {
  /** In `weightUnits`. */
  readonly load: number
  /** How many containers deep it goes, itself included. */
  readonly depth: number
  /** By item id. */
  readonly counts: ReadonlyMap<number, number>
}

const NONE: readonly number[] = []

/** Which container is in which holder. A container is the entity with the inventory of an item that holds others. */
export class Nesting {
  readonly containers: Handle<typeof CONTENTS>
  /** False until the world has had a container. Games without any then pay one test. */
  isUsed = false
  private readonly stacks: PoolHandle<typeof STACK>
  private readonly holders: ColumnHandle
  private readonly findByKey: (key: string) => number
  /** By container. If one is here, so are all that are in it. */
  private readonly totals = new Map<number, Totals>()

  constructor(
    private readonly world: World,
    readonly Contents: Component<typeof CONTENTS>,
    private readonly Stacks: Pool<typeof STACK>,
    private readonly items: Catalogue,
  ) {
    this.containers = handleOf(world, Contents)
    this.stacks = handleOf(world, Stacks)
    this.holders = this.containers.column('holder')
    this.findByKey = this.containers.indexBy((eid) => keyOf(Contents.holder[eid], Contents.stack[eid]))
    follow(world, Contents, (container) => this.noteMove(container))
  }

  /** The container of a holder's stack, or with stack 0 of a pickup. 0 for none. */
  find(holder: number, stack: number): number {
    return this.isUsed ? this.findByKey(keyOf(holder, stack)) : 0
  }

  /** 0 for anything but a container. */
  holderOf(eid: number): number {
    return this.isUsed && this.containers.has(eid) ? this.Contents.holder[eid] : 0
  }

  /** The holder at the top, or the entity itself if it is no container. */
  rootOf(eid: number): number {
    const holder = this.holderOf(eid)
    return holder === 0 ? eid : this.rootOf(holder)
  }

  /** Those that an entity carries or wears itself, in no useful order. */
  containersOf(holder: number): readonly number[] {
    return this.isUsed && holder !== 0 ? this.holders.referrers(holder) : NONE
  }

  isWorn(container: number): boolean {
    return this.Contents.worn[container] === 1
  }

  /** Says where a container's item now is. */
  move(container: number, holder: number, stack: number, worn = false): void {
    attach(this.world, container, this.Contents, { holder, stack, worn })
  }

  /** Kept until something in the container changes. */
  totalsOf(container: number): Totals {
    return this.totals.get(container) ?? this.totals.set(container, this.sum(container)).get(container)!
  }

  forgetTotals(): void {
    if (this.totals.size > 0) this.totals.clear()
  }

  private sum(container: number): Totals {
    const { stacks, Stacks, items } = this
    const counts = new Map<number, number>()
    let [load, depth] = [0, 1]
    const add = (item: number, count: number): void => {
      counts.set(item, (counts.get(item) ?? 0) + count)
      load += count * items.at(item).units
    }
    for (let row = stacks.first(container); row !== 0; row = stacks.next(row)) add(Stacks.item[row], Stacks.count[row])
    for (const inner of this.containersOf(container)) {
      const totals = this.totalsOf(inner)
      for (const [item, count] of totals.counts) add(item, count)
      depth = Math.max(depth, totals.depth + 1)
    }
    return { load, depth, counts }
  }

  private noteMove(container: number): void {
    if (!this.isUsed) follow(this.world, this.Stacks, (row) => this.noteChange(row), { edits: true })
    this.isUsed = true
    // The column no longer says where it came from.
    this.forgetTotals()
    refreshAudiences(this.world, container)
  }

  private noteChange(row: number): void {
    let at = this.stacks.ownerOf(row)
    while (this.totals.delete(at)) at = this.holderOf(at)
  }
}

function keyOf(holder: number, stack: number): string {
  return `${holder} ${stack}`
}
