import { addEntity, createWorld, type World } from 'bitecs'
import { expect, test } from 'vitest'
import * as play from '../src/index.ts'

function createGame(): { world: World; join: (id: string, team: string) => number } {
  const world = createWorld()
  play.installGameplay(world, { core: { seed: 1, debug: true } })
  const join = (id: string, team: string): number => {
    const { character } = play.createPlayer(world, { id, team })
    play.setPosition(world, character, [0, 0, 1])
    return character
  }
  return { world, join }
}

function createRescue(): { world: World; medic: number; enemy: number; fallen: number } {
  const { world, join } = createGame()
  const [medic, fallen, enemy] = [join('a', 'team.red'), join('b', 'team.red'), join('c', 'team.blue')]
  play.addInteractable(world, fallen, { text: 'Revive', holdDuration: 3 })
  play.addInteractionEffect(world, play.combatOf(world).Health, {
    action: 'revive',
    perform: (who, target) =>
      play.isSameTeam(world, who, target)
        ? play.revive(world, target, { health: 30 })
        : play.refuse('game.enemy', 'Not your teammate.'),
  })
  play.kill(world, fallen)
  return { world, medic, enemy, fallen }
}

test('holding revives a teammate, and neither a prompt nor an enemy does', () => {
  const { world, medic, enemy, fallen } = createRescue()
  expect(play.findInteractable(world, medic)).toBe(fallen)
  expect(play.getPrompt(world, medic, fallen)).toEqual({ action: 'revive', text: 'Revive', available: true })
  expect(play.interact(world, enemy, fallen)).toMatchObject({ reason: 'game.enemy' })
  play.interact(world, medic, fallen)
  play.step(world, 1.5)
  expect(play.getHold(world, medic)?.progress).toBe(0.5)
  expect(play.getRespawnState(world, fallen)?.phase).toBe('dead')
  play.step(world, 1.5)
  expect(play.getHealth(world, fallen)).toBe(30)
  expect(play.getRespawnState(world, fallen)?.phase).toBe('alive')
  expect(play.getPrompt(world, medic, fallen).available).toBe(false)
})

test("the rescuer's death cancels the revival", () => {
  const { world, medic, fallen } = createRescue()
  play.interact(world, medic, fallen)
  play.step(world, 2)
  play.kill(world, medic)
  expect(play.getHold(world, medic)).toBeUndefined()
  play.step(world, 2)
  expect(play.isAlive(world, fallen)).toBe(false)
})

test.each(['door', 'chest'])('holding picks the lock of a %s, and spends the pick only at the end', (kind) => {
  const { world, join } = createGame()
  const thief = join('a', 'team.red')
  const target = addEntity(world)
  if (kind === 'door') play.addDoor(world, target, { position: [0, 0, 0], startLock: 'locked' })
  else play.addLock(world, play.addInteractable(world, target, { text: 'Search', position: [0, 0, 0] }))
  play.defineItem(world, 'lockpick')
  play.addInteractionEffect(world, play.locksOf(world).Lock, {
    action: 'pick',
    text: 'Pick the lock',
    gate: true,
    holdDuration: 4,
    applies: (who, lock) => play.getLockState(world, lock) === 'locked' && play.countItems(world, who, 'lockpick') > 0,
    perform(by, lock) {
      const spent = play.removeItem(world, by, 'lockpick')
      return spent.ok ? play.operateLock(world, lock, 'pick', { by }) : spent
    },
  })
  const look = (): unknown[] => [play.getLockState(world, target), play.countItems(world, thief, 'lockpick')]
  expect(play.getPrompt(world, thief, target).text).toBe('Locked')
  play.giveItem(world, thief, 'lockpick')
  expect(play.getPrompt(world, thief, target).text).toBe('Pick the lock')
  play.interact(world, thief, target)
  play.step(world, 3)
  play.cancelHold(world, thief)
  play.interact(world, thief, target)
  play.step(world, 3)
  expect(look()).toEqual(['locked', 1])
  play.step(world, 1)
  expect(look()).toEqual(['picked', 0])
  expect(play.interact(world, thief, target)).toEqual({ ok: true, held: false })
})

test('a team can be the key', () => {
  const { world, join } = createGame()
  const door = play.addDoor(world, addEntity(world), {
    position: [0, 0, 0],
    startLock: 'locked',
    keyConditions: [play.inTeam('team.red')],
  })
  expect([join('a', 'team.blue'), join('b', 'team.red')].map((who) => play.interact(world, who, door).ok)).toEqual([
    false,
    true,
  ])
})
