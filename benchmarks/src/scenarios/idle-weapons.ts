import * as play from 'bitplay'
import { createGame } from '../field.ts'
import type { Scenario, Trial } from '../scenario.ts'
import { addFighter, digest, FRAME } from '../work.ts'

const STEPS = 100_000

async function trialOf(size: number, isArmed: boolean): Promise<Trial> {
  const world = createGame('announced')
  play.defineItem(world, 'gun')
  const model = play.addInventory(world, addFighter(world, 0), { slots: 1 })
  play.giveItem(world, model, 'gun')
  if (isArmed) {
    const arms = await import('bitplay/weapons')
    arms.installWeapons(world)
    arms.defineWeapon(world, 'gun', { damage: 1, interval: 0.1, projectile: { speed: 1, lifetime: 1 } })
    arms.wield(world, model, play.getStacks(world, model)[0].id)
    arms.startFiring(world, model)
  }
  play.step(world, 2)
  play.cloneEntity(world, model, size - 1)
  return {
    operations: STEPS,
    run() {
      for (let i = 0; i < STEPS; i++) play.step(world, FRAME)
    },
    checksum: () => digest([play.getTime(world)]),
  }
}

export const scenario: Scenario = {
  description: 'a step among fighters who each have a weapon in hand, and do not fire',
  unit: 'step',
  sizes: [1000, 100_000],
  contenders: { bitplay: (size) => trialOf(size, true), 'bitplay, without weapons': (size) => trialOf(size, false) },
  needs: { bitplay: 'findStack', 'bitplay, without weapons': 'findStack' },
}
