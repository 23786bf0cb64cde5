import { getLocalPlayer, getSerial, read, readResource, type Fields, type Values } from '@bitplay/core'
import { follow, handleOf, type Declared } from '@bitplay/core/plugin'
import { getAllEntities, hasComponent, observe, onAdd, onRemove, type World } from 'bitecs'
import { useMemo, useState } from 'react'
import { useFollowed, useWorldState } from './use-state.ts'

/** The values of a component on `who`, or else on its character or controller. `undefined` while none has it. */
export function useComponent<F extends Fields>(
  world: World,
  who: number,
  component: Declared<F, 'component'>,
): Values<F> | undefined {
  const handle = useMemo(() => handleOf(world, component, 'useComponent'), [world, component])
  return useFollowed(
    world,
    () => (handle.holderOf(who) === 0 ? undefined : read(world, handle.holderOf(who), component)),
    (wake) => [follow(world, component, (eid) => eid === who && wake(), { edits: true, partners: true })],
    [who, component],
  )
}

/** The values of a resource. */
export function useResource<F extends Fields>(world: World, resource: Declared<F, 'resource'>): Values<F> {
  return useFollowed(
    world,
    () => readResource(world, resource),
    (wake) => [follow(world, resource, wake, { edits: true })],
    [resource],
  )
}

/**
 * The entities that have all these components, which may be plain bitECS ones, oldest first. It renders when one comes or
 * goes, and not when their values change. Ids are reused, so give a child that keeps state `getSerial` as its key.
 */
export function useQuery(world: World, components: readonly object[]): readonly number[] {
  // Not `useMemo`, which overlooks a list of dependencies that only grows or shrinks.
  const [kept, keep] = useState(() => new Members(world, components))
  const members = kept.isFor(world, components) ? kept : new Members(world, components)
  if (members !== kept) keep(members)
  return useFollowed(
    world,
    () => members.list(),
    (wake) => members.follow(wake),
    [members],
  ).entities
}

/** Keeps a query's result. Asking bitECS for it would disturb the loop from which the game calls an action. */
class Members {
  private readonly present = new Set<number>()
  private listed: { entities: number[]; serials: number[] } | undefined = undefined
  private isFollowing = false

  constructor(
    private readonly world: World,
    private readonly components: readonly object[],
  ) {}

  isFor(world: World, components: readonly object[]): boolean {
    const own = this.components
    return world === this.world && components.length === own.length && components.every((one, i) => one === own[i])
  }

  /** With the serials, so that a new entity with an old id counts as a change. */
  list(): { entities: number[]; serials: number[] } {
    if (!this.isFollowing) this.search()
    const serialOf = (eid: number): number => getSerial(this.world, eid)
    if (this.listed) return this.listed
    const entities = [...this.present].sort((a, b) => serialOf(a) - serialOf(b) || a - b)
    return (this.listed = { entities, serials: entities.map(serialOf) })
  }

  follow(wake: () => void): (() => void)[] {
    const { world, components, present } = this
    const note = (isMember: boolean) => (eid: number) => {
      if (isMember) present.add(eid)
      else present.delete(eid)
      this.listed = undefined
      wake()
    }
    this.search()
    this.isFollowing = true
    const stop = (): void => void (this.isFollowing = false)
    return [
      observe(world, onAdd(...components), note(true)),
      observe(world, onRemove(...components), note(false)),
      stop,
    ]
  }

  private search(): void {
    const { world, components, present } = this
    present.clear()
    for (const eid of getAllEntities(world))
      if (components.every((one) => hasComponent(world, eid, one))) present.add(eid)
    this.listed = undefined
  }
}

/** The player at this machine, or 0 until there is one. */
export function useLocalPlayer(world: World): number {
  return useWorldState(world, getLocalPlayer, [])
}
