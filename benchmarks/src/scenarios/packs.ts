import { addEntity } from 'bitecs'
import * as play from 'bitplay'
import { createGame } from '../field.ts'
import type { Scenario, Trial } from '../scenario.ts'

const CALLS = 2000
/** A holder has so many packs, each with so many pouches, and the stacks lie in those. */
const FAN = 4

interface PlainItem {
  readonly item: string
  readonly weight: number
  readonly contents: PlainItem[]
}

function trialOf(read: () => number): Trial {
  let sum = 0
  return {
    operations: CALLS,
    run() {
      for (let i = 0; i < CALLS; i++) sum += read()
    },
    checksum: () => String(sum),
  }
}

function bitplay(size: number): Trial {
  const world = createGame('announced')
  play.defineItem(world, 'pack', { weight: 1, holds: { slots: size } })
  play.defineItem(world, 'ore', { weight: 2 })
  const addPacks = (holder: number): number[] => {
    play.giveItem(world, holder, 'pack', FAN)
    return play.getStacks(world, holder).map(({ contents = 0 }) => contents)
  }
  const hiker = play.addInventory(world, addEntity(world), { slots: FAN })
  for (const pouch of addPacks(hiker).flatMap(addPacks)) play.giveItem(world, pouch, 'ore', size / FAN / FAN)
  return trialOf(() => play.getCarriedWeight(world, hiker) + play.countItems(world, hiker, 'ore'))
}

function walking(size: number): Trial {
  const packsOf = (fill: () => PlainItem[]): PlainItem[] =>
    Array.from({ length: FAN }, () => ({ item: 'pack', weight: 1, contents: fill() }))
  const ore = (): PlainItem[] =>
    Array.from({ length: size / FAN / FAN }, () => ({ item: 'ore', weight: 2, contents: [] }))
  const carried = packsOf(() => packsOf(ore))
  const weigh = (items: PlainItem[]): number => items.reduce((sum, each) => sum + each.weight + weigh(each.contents), 0)
  const count = (items: PlainItem[]): number =>
    items.reduce((sum, each) => sum + Number(each.item === 'ore') + count(each.contents), 0)
  return trialOf(() => weigh(carried) + count(carried))
}

export const scenario: Scenario = {
  description: 'getCarriedWeight and countItems, with as many stacks in 16 pouches in 4 packs',
  unit: 'reading',
  sizes: [160, 1600],
  contenders: { bitplay, 'walking plain objects': walking },
  needs: { bitplay: 'placeStack' },
}
