import { addEntity, createWorld } from 'bitecs'
import { expect, test } from 'vitest'
import * as play from '../src/index.ts'

function squad(settings?: Partial<play.DownedSettings>) {
  const world = createWorld()
  const parts = play.installGameplay(world, { core: { seed: 1, debug: true } })
  play.installDowned(world, settings)
  play.defineItem(world, 'gold', { maxStack: 100 })
  const [victim, medic, enemy] = ['red', 'red', 'blue'].map((team, i) => {
    const made = play.createPlayer(world, { id: `p${i}`, team: `team.${team}` })
    play.setPosition(world, made.player, [i, 0, 0])
    return made
  })
  const log: string[] = []
  play.on(world, play.Downed, (event) => log.push(`${event.attackerPlayerId} downed ${event.victimPlayerId}`))
  play.on(world, play.Died, (event) => log.push(`${event.killerPlayerId} killed ${event.victimPlayerId}`))
  play.on(world, play.HelpedUp, ({ health }) => log.push(`up with ${health}`))
  const shoot = (target: number, amount = 500) => play.applyDamage(world, target, { amount, source: enemy.character })
  return { world, parts, victim, medic, enemy, log, shoot }
}

test('a teammate revives the downed with a held interact, and they keep their items', () => {
  const { world, victim, medic, enemy, log, shoot } = squad()
  play.giveItem(world, victim.player, 'gold', 25)
  expect(shoot(victim.player)).toMatchObject({ killed: false })
  expect([play.isDowned(world, victim.player), play.isAlive(world, victim.player)]).toEqual([true, true])
  expect(play.getPrompt(world, enemy.player, victim.character)).toMatchObject({ reason: 'respawn.wrong-team' })
  expect(play.findInteractable(world, medic.player)).toBe(victim.character)
  play.interact(world, medic.player, victim.character)
  play.step(world, 2.9)
  expect(play.getBleedOut(world, victim.player)).toBe(27.1)
  play.step(world, 60)
  expect(log).toEqual(['p2 downed p0', 'up with 30'])
  expect([play.countItems(world, victim.player, 'gold'), play.getDeathBags(world, victim.player)]).toEqual([25, []])
  expect(play.findInteractable(world, medic.player)).toBe(0)
  expect(play.checkCanAct(world, victim.player).ok).toBe(true)
})

test('the downed cannot act, and have no shield', async () => {
  const { world, victim, shoot } = squad()
  play.configureHealth(world, victim.player, { shield: 50 })
  play.giveItem(world, victim.player, 'gold', 5)
  const lever = play.addInteractable(world, addEntity(world), { text: 'Pull', position: [0, 0, 1], holdDuration: 9 })
  play.interact(world, victim.player, lever)
  shoot(victim.player)
  play.addPickup(world, addEntity(world), { item: 'gold', position: [-0.5, 0, 0], mode: 'touch' })
  play.step(world, 8)
  const [{ id }] = play.getStacks(world, victim.player)
  expect(play.interact(world, victim.player, lever)).toMatchObject({ message: 'You are down.' })
  expect(await play.requestDropStack(world, victim.player, victim.player, id)).toMatchObject({
    reason: 'core.out-of-play',
  })
  expect([play.getHold(world, victim.player), play.countItems(world, victim.player, 'gold')]).toEqual([undefined, 5])
  expect(play.getShield(world, victim.player)).toBe(0)
  play.helpUp(world, victim.player)
  play.step(world, 8)
  expect([play.getShield(world, victim.player), play.countItems(world, victim.player, 'gold')]).toEqual([50, 6])
})

test.each([
  [10, ['p2 downed p0'], 20],
  [30, ['p2 downed p0', 'p2 killed p0'], 0],
])('a second hit of %i in the same step counts', (amount, expected, health) => {
  const { world, victim, enemy, log } = squad()
  for (const points of [500, amount]) play.queueDamage(world, victim.player, { amount: points, source: enemy.player })
  play.step(world, 0)
  expect([log, play.getHealth(world, victim.player)]).toEqual([expected, health])
})

test.each([1, 100])('bleeding out in %i steps drops the bag, and credits an attacker who has left', (steps) => {
  const { world, victim, enemy, log, shoot } = squad()
  play.giveItem(world, victim.player, 'gold', 25)
  shoot(victim.player)
  play.removePlayer(world, enemy.player)
  for (let i = 0; i < steps; i++) play.step(world, 32 / steps)
  expect(log).toEqual(['p2 downed p0', 'p2 killed p0'])
  expect(play.getDeathBags(world, victim.player)).toMatchObject([{ droppedAt: 30 }])
  expect(play.isDowned(world, victim.player)).toBe(false)
})

test('the last one standing dies outright, and the downed with it', () => {
  const { victim, medic, log, shoot } = squad()
  shoot(victim.player)
  expect(shoot(medic.player)).toMatchObject({ killed: true })
  expect(log).toEqual(['p2 downed p0', 'p2 killed p1', 'p2 killed p0'])
})

test.each(['leaves', 'changes team'])('the downed die when their last teammate %s', (how) => {
  const { world, victim, medic, shoot } = squad()
  shoot(victim.player)
  if (how === 'leaves') play.removePlayer(world, medic.player)
  else play.setTeam(world, medic.player, 'team.blue')
  play.step(world, 0)
  expect(play.isAlive(world, victim.player)).toBe(false)
})

test('a check downs nobody, NPCs die unless `only` takes them in, and an own prompt stays', () => {
  const { world, victim, medic, log, shoot } = squad()
  expect(play.checkDamage(world, victim.player, { amount: 500 })).toMatchObject({ killed: false })
  expect([log, play.isDowned(world, victim.player)]).toEqual([[], false])
  const npc = play.addTeam(world, play.addHealth(world, play.addCharacter(world, addEntity(world))), {
    team: 'team.red',
  })
  expect(shoot(npc)).toMatchObject({ killed: true })
  play.addInteractable(world, victim.character, { text: 'Talk' })
  shoot(victim.player)
  expect(play.getPrompt(world, medic.player, victim.character).text).toBe('Revive')
  play.helpUp(world, victim.player)
  expect(play.getPrompt(world, medic.player, victim.character).text).toBe('Talk')
  expect(play.helpUp(world, victim.player)).toMatchObject({ reason: 'respawn.not-downed' })

  const other = createWorld()
  const { core } = play.installGameplay(other)
  play.installDowned(other, { only: core.Character })
  const [a] = [0, 1].map(() =>
    play.addTeam(other, play.addHealth(other, play.addCharacter(other, addEntity(other))), { team: 'team.red' }),
  )
  play.applyDamage(other, a, { amount: 500 })
  expect(play.isDowned(other, a)).toBe(true)
})

test('a bad setting throws with the field and the value', () => {
  expect(() => squad({ bleedOut: -1 })).toThrow(/installDowned: bleedOut must be .* got -1/)
})

test('equipment multiplies stats, and moves the maximum without healing', () => {
  const { world, parts, victim } = squad()
  play.defineItem(world, 'boots', { stats: { speed: { multiply: 1.5 }, maxHealth: 20 } })
  play.addEquipment(world, victim.character, { slots: { feet: ['boots'] } })
  play.giveItem(world, victim.player, 'boots')
  play.equipItem(world, victim.player, play.getStacks(world, victim.player)[0].id)
  const look = () => [play.getStat(world, victim.player, 'speed', 4), parts.combat.Health.max[victim.character]]
  expect([...look(), play.getHealth(world, victim.player)]).toEqual([6, 120, 100])
  expect(play.getItemDefinition(world, 'boots')).toMatchObject({
    stats: { maxHealth: 20 },
    statFactors: { speed: 1.5 },
  })
  play.unequipItem(world, victim.player, 'feet')
  expect(look()).toEqual([4, 100])
})

test('spawn protection refuses in its own words', () => {
  const world = createWorld()
  play.installGameplay(world, { respawn: { protection: 2 } })
  play.addStart(world, addEntity(world), { position: [0, 0, 0] })
  const { player } = play.createPlayer(world, { id: 'a' })
  play.spawn(world, player)
  expect(play.applyDamage(world, player, { amount: 1 })).toMatchObject({
    reason: 'combat.vetoed',
    message: 'The target has spawn protection.',
  })
})
