import type { Scenario, Trial } from '../scenario.ts'
import { createDice, createWalk, digest, FRAME, placeOf } from '../work.ts'
import { BitplayBattle } from './bitplay.ts'
import { PlainBattle } from './plain-objects.ts'
import { COINS, FIGHTERS_PER_GATE, HEALTH, SHIELD, type Battle, type CreateBattle } from './rules.ts'

/** All but the starts that were drawn, which no fighter stays at. Points count to a hundred-thousandth. */
function checksumOf(battle: Battle, size: number): string {
  const { deaths, bags, respawns, gateUses } = battle.totals
  const values = [deaths, respawns, gateUses]
  let allCoins = 0
  for (let fighter = 0; fighter < size; fighter++) {
    const { health, shield, coins, position } = battle.readFighter(fighter)
    values.push(Math.round(health * 1e5), Math.round(shield * 1e5), ...coins, ...position)
    allCoins += coins[0] + coins[1]
  }
  for (let gate = 0; gate < size / FIGHTERS_PER_GATE; gate++) {
    const { open, locked } = battle.readGate(gate)
    values.push(Number(open), Number(locked))
  }
  if (allCoins !== COINS * size) throw new Error(`The battle began with ${COINS * size} coins, and has ${allCoins}`)
  if (bags !== respawns || bags === 0 || gateUses === 0) {
    throw new Error(`The battle is not whole: ${JSON.stringify(battle.totals)}`)
  }
  return digest(values)
}

function trialOf(createBattle: CreateBattle, size: number, moving: boolean): Trial {
  const dice = createDice(3)
  // Fighters begin at every degree of health, so that they die at a steady rate from the first step.
  const battle = createBattle(Array.from({ length: size }, () => SHIELD + dice(HEALTH)))
  const walk = moving ? createWalk(size, placeOf, battle) : undefined
  const gates = size / FIGHTERS_PER_GATE
  let usesDue = 0

  /** Each fighter shoots once a second, and each gate is used once in ten. */
  function step(): void {
    walk?.()
    for (let shot = 0; shot < size * FRAME; shot++) battle.shoot(dice(size), dice(size))
    usesDue += (gates * FRAME) / 10
    for (; usesDue >= 1; usesDue--) battle.useGate(dice(gates), dice(size))
    battle.step()
  }

  // Small battles take more steps, or they would see too few deaths for that code to be compiled.
  const steps = Math.max(4, 1_000_000 / size)
  return {
    operations: steps,
    run() {
      for (let i = 0; i < steps; i++) step()
    },
    count: () => battle.totals.deaths,
    checksum: () => checksumOf(battle, size),
  }
}

/** All of a battle's scenario but its description. */
export function battleScenario(moving: boolean): Omit<Scenario, 'description'> {
  return {
    unit: 'step',
    counted: 'deaths',
    sizes: [10_000, 50_000, 100_000, 1_000_000],
    warmUps: 2,
    rounds: 9,
    contenders: {
      bitplay: (size) => trialOf((wounds) => new BitplayBattle(wounds, 'announced'), size, moving),
      'bitplay, default moves': (size) => trialOf((wounds) => new BitplayBattle(wounds, 'anytime'), size, moving),
      'plain objects': (size) => trialOf((wounds) => new PlainBattle(wounds), size, moving),
    },
  }
}
