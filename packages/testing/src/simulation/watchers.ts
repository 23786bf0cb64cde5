import { has, watch, type Component } from '@bitplay/core'
import { getEpoch } from '@bitplay/core/plugin'
import { getAllEntities, type World } from 'bitecs'
import { getNetId, type NetId } from '@bitplay/net'
import { replicatedStores } from './view.ts'

/** Watches every replicated component, as a renderer would. Returns the check that its views are those of the world. */
export function watchEverything(world: World, faults: string[]): () => void {
  const checks = replicatedStores(world)
    .filter(({ kind }) => kind === 'component')
    .map(({ name, table }) => watchOne(world, name, table as unknown as Component, faults))
  return () => checks.forEach((check) => check())
}

function watchOne(world: World, name: string, component: Component, faults: string[]): () => void {
  const views = new Map<number, { id: NetId; epoch: number }>()
  watch(world, component, {
    enter(eid) {
      if (views.has(eid)) faults.push(`entity ${eid} entered ${name} twice`)
      const view = { id: getNetId(world, eid), epoch: getEpoch(world, eid) }
      views.set(eid, view)
      return view
    },
    exit(eid, view) {
      if (views.get(eid) !== view) faults.push(`entity ${eid} left ${name} without having entered`)
      views.delete(eid)
    },
  })
  return () => {
    const holders = getAllEntities(world).filter((eid) => has(world, eid, component))
    // An entity that a prediction made gets its net id later.
    const isOf = (eid: number, view = views.get(eid)): boolean =>
      view?.epoch === getEpoch(world, eid) && [0, getNetId(world, eid)].includes(view.id)
    const missed = holders.find((eid) => !isOf(eid))
    if (missed !== undefined) throw new Error(`entity ${missed} has ${name}, but never entered`)
    if (views.size !== holders.length) throw new Error(`an entity has lost ${name}, but never left`)
  }
}
