import * as play from '@bitplay/gameplay'
import { addEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import { countNews, must, named, reasonOf, record, Room } from './features-room.ts'

function addLever(world: World): void {
  play.addInteractable(world, named(world, 'lever'), {
    text: 'Pull',
    position: [1, 0, 0],
    holdDuration: 1,
    cooldown: 2,
  })
}

test("a hold's progress and the cooldown after it show on clients, and cost nothing while they run", async () => {
  const room = new Room(addLever)
  const { server } = room
  const { world, local, player } = room.join('a')
  const b = room.join('b')
  const lever = room.find('lever')
  const heard = record(world, play.Interacted)
  expect(await room.answer(play.requestInteract(world, local(player), local(lever)))).toEqual({ ok: true, held: true })
  expect(countNews(b, () => room.run(0.5))).toBe(0)
  expect(play.getHold(world, local(player))?.progress).toBeCloseTo(play.getHold(server, player)!.progress, 1)
  room.run(0.5)
  expect(countNews(b, () => room.run(0.5))).toBe(0)
  expect(play.getHold(world, local(player))).toBeUndefined()
  expect(play.getCooldown(world, local(lever))).toBeCloseTo(play.getCooldown(server, lever), 1)
  expect(play.checkInteract(world, local(player), local(lever))).toMatchObject({
    ok: false,
    reason: reasonOf(play.checkInteract(server, player, lever)),
  })
  expect(heard).toEqual([])
})

test('health, shields, effects and checks of damage answer on a client as on the authority', () => {
  const room = new Room()
  const { server } = room
  const [a, mate, enemy] = [room.join('a'), room.join('mate'), room.join('enemy', 'team.blue')]
  const options = { shield: 20, shieldRate: 5, shieldDelay: 0.5, regen: 1, armour: 2, resistances: { fire: 0.5 } }
  play.addHealth(server, a.character, options)
  must(play.applyEffect(server, a.character, { effect: 'effect.weak', duration: 9, taken: 2, damage: 3 }))
  must(play.applyEffect(server, enemy.character, { effect: 'effect.rage', duration: 9, dealt: 1.5 }))
  must(play.applyDamage(server, a.character, { amount: 30 }))
  must(play.setInvulnerable(server, mate.character, 9))
  const shot = addEntity(server)
  play.attributeTo(server, shot, enemy.character)
  const view = (world: World, own: (eid: number) => number): unknown[] =>
    [a, mate].flatMap(({ character }) => {
      const target = own(character)
      return [
        [play.getHealth(world, target), play.getShield(world, target), play.isInvulnerable(world, target)],
        play.getEffects(world, target).map(({ effect, stacks }) => [effect, stacks]),
        [mate.character, enemy.character, shot].map((source) =>
          play.checkDamage(world, target, { amount: 10, type: 'fire', source: own(source) }),
        ),
        [play.checkHeal(world, target, 500), reasonOf(play.checkRevive(world, target))],
      ]
    })
  room.run(1.5, () => expect(view(enemy.world, enemy.local)).toEqual(view(server, (eid) => eid)))
  expect(play.getEffects(enemy.world, enemy.local(a.character))[0].remaining).toBeCloseTo(7.5, 1)
})

test('of all that a fight raises, clients hear the death and the changes of state', () => {
  const room = new Room()
  const [a, b] = [room.join('a'), room.join('b', 'team.blue')]
  const died = record(a.world, play.Died)
  const others = [record(a.world, play.Damaged), record(a.world, play.EffectApplied), record(a.world, play.EffectEnded)]
  must(
    play.applyEffect(room.server, a.character, {
      effect: 'effect.fire',
      duration: 2,
      damage: 200,
      source: b.character,
    }),
  )
  room.run(1.1)
  expect(died).toMatchObject([{ victim: a.local(a.character), killer: a.local(b.character), killerPlayerId: 'b' }])
  expect(others).toEqual([[], [], []])
  expect(play.isAlive(b.world, b.local(a.character))).toBe(false)
})

test('left to itself, a client changes nothing and raises nothing', () => {
  const level = (world: World): void => {
    addLever(world)
    play.addDoor(world, named(world, 'gate'), { position: [0, 0, 20], startOpen: true, autoCloseDelay: 0.5 })
    play.addDoor(world, named(world, 'slider'), { position: [20, 0, 1], openRadius: 3 })
    play.addPickup(world, named(world, 'coin'), { item: 'gold', position: [20, 0, 0] })
  }
  const room = new Room(level, {
    respawn: { delay: 0, autoRespawn: true, autoRespawnDelay: 0.3 },
    deathBags: { lifetime: 0.3 },
  })
  const { server } = room
  const [a, b] = [room.join('a'), room.join('b')]
  play.addHealth(server, b.character, { regen: 5 })
  must(play.applyDamage(server, b.character, { amount: 50 }))
  must(play.applyEffect(server, b.character, { effect: 'effect.fire', duration: 0.5, interval: 0.1, damage: 1 }))
  must(play.interact(server, b.player, room.find('lever')))
  must(play.giveItem(server, a.player, 'gold'))
  must(play.kill(server, a.character))
  room.run()
  const { world, local } = a
  const body = play.addTrigger(world, local(b.character))
  play.setPosition(world, body, [20, 0, 0])
  const view = (): unknown[] => [
    [play.getHealth(world, body), play.getEffects(world, body).length, play.getHold(world, body)?.endsAt],
    [play.getRespawnState(world, local(a.player)), play.getDeathBags(world, local(a.player))],
    ['gate', 'slider'].map((id) => play.getDoorState(world, local(room.find(id)))),
    play.read(world, local(room.find('coin')), play.inventoryOf(world).Pickup),
  ]
  const before = view()
  const heard: unknown[] = []
  for (const tag of ['combat', 'interaction', 'inventory', 'spawning', 'respawn', 'locks'])
    play.on(world, tag, (payload) => void heard.push(payload))
  for (let i = 0; i < 100; i++) play.step(world, 0.05)
  expect(play.getTime(world)).toBeGreaterThan(play.getTime(server) + 0.9)
  expect(view()).toEqual(before)
  expect(heard).toEqual([])
})
