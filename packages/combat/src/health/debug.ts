import { addSystem, getCharacter } from '@bitplay/core'
import { reportFinding } from '@bitplay/core/plugin'
import type { CombatState } from '../state.ts'

/**
 * Has `debug` report a controller that has health as well as its character: one of them could die while the other
 * lives. It looks once a step, so that health may be moved from one to the other in between.
 */
export function reportDoubleHealth(combat: CombatState): void {
  const { world, controller, health } = combat
  let reported = new Set<number>()
  const isDouble = (eid: number): boolean => {
    // A controller that is a character itself, such as a driver, has a life of its own.
    const character = getCharacter(world, eid)
    return character !== eid && health.has(eid) && health.has(character)
  }
  addSystem(world, () => {
    const found = controller.list().filter(isDouble)
    for (const eid of found.filter((each) => !reported.has(each))) {
      const both = `entity ${eid}: it and its character ${getCharacter(world, eid)} both have health`
      reportFinding(world, `${both}; give it to one of them, and change it with configureHealth()`)
    }
    reported = new Set(found)
  })
}
