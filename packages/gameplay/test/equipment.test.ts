import { addEntity, createWorld } from 'bitecs'
import { describe, expect, test } from 'vitest'
import * as play from '../src/index.ts'

const FIRE = { amount: 40, type: 'damage.fire.lava' }

function dress(wearer: 'player' | 'character', health?: play.HealthOptions) {
  const world = createWorld()
  play.installCore(world, { seed: 1, debug: true })
  play.installCombat(world, { piercesArmour: ['damage.poison'] })
  play.installInteraction(world)
  play.installInventory(world)
  play.defineItem(world, 'vest', { stats: { armour: 5, 'resist.damage.fire': 0.5 } })
  const player = play.addPlayer(world, addEntity(world), { id: 'a' })
  const character = play.addCharacter(world, play.addHealth(world, addEntity(world), health), { position: [0, 0, 0] })
  play.setCharacter(world, player, character)
  play.addInventory(world, player, { slots: 2 })
  play.addEquipment(world, { player, character }[wearer], { slots: { body: ['vest'] } })
  play.giveItem(world, player, 'vest')
  const equip = (): play.Result => play.equipItem(world, player, play.getStacks(world, player)[0].id)
  return { world, player, character, equip }
}

describe.each(['player', 'character'] as const)('equipment on the %s', (wearer) => {
  test('protects from a hit only while it is worn', () => {
    const { world, player, character, equip } = dress(wearer)
    expect(play.applyDamage(world, character, FIRE)).toMatchObject({ amount: 40 })
    equip()
    expect(play.applyDamage(world, character, FIRE)).toMatchObject({ amount: 15 })
    play.unequipItem(world, player, 'body')
    expect(play.applyDamage(world, character, FIRE)).toMatchObject({ amount: 40 })
    expect(play.getHealth(world, character)).toBe(5)
  })

  test("adds to the wearer's own armour and resistance", () => {
    const { world, character, equip } = dress(wearer, { armour: 2, resistances: { 'damage.fire': 0.25 } })
    equip()
    const { result, steps } = play.explainDamage(world, character, FIRE)
    expect(steps.map(({ stage, after }) => `${stage} ${after}`)).toEqual(['resistance 10', 'armour 3', 'health 0'])
    expect(play.applyDamage(world, character, FIRE)).toEqual(result)
  })

  test('meets queued hits, blasts and ticks, unless their type pierces', () => {
    const { world, character, equip } = dress(wearer)
    equip()
    play.queueDamage(world, character, FIRE)
    play.queueBlast(world, { ...FIRE, position: [0, 0, 0], radius: 1 })
    play.applyEffect(world, character, { effect: 'burning', duration: 1, damage: 40, type: 'damage.fire' })
    play.applyEffect(world, character, { effect: 'poisoned', duration: 1, damage: 4, type: 'damage.poison' })
    play.step(world, 1)
    expect(play.getHealth(world, character)).toBe(100 - 3 * 15 - 4)
  })

  test('does not protect after its equipping was rolled back', () => {
    const { world, character, equip } = dress(wearer)
    expect(play.dryRun(world, equip).ok).toBe(true)
    expect(play.applyDamage(world, character, FIRE)).toMatchObject({ amount: 40 })
  })
})

test('two resistances of a half add up to immunity, and the explanation names every part', () => {
  const { world, character, equip } = dress('character', { armour: 2 })
  play.defineItem(world, 'cloak', { stats: { 'resist.damage.fire': 0.5 } })
  play.addEquipment(world, character, { slots: { body: ['vest'], back: ['cloak'] } })
  play.giveItem(world, character, 'cloak')
  equip()
  equip()
  const cover = (_eid: number, stat: string): number => (stat === 'armour' ? 1 : 0)
  play.addStatSource(world, cover)
  const partsOf = (hit: play.DamageOptions) => {
    const [{ after, terms }] = play.explainDamage(world, character, hit).steps
    return [after, terms?.map(({ name, add }) => `${name} ${add}`)]
  }
  expect(partsOf(FIRE)).toEqual([0, ['vest 0.5', 'cloak 0.5']])
  expect(partsOf({ amount: 10 })).toEqual([2, ['own 2', 'vest 5', 'cover 1']])
})
