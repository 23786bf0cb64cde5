import * as play from '@bitplay/gameplay'
import { addEntity, removeEntity, type World } from 'bitecs'
import { expect, test } from 'vitest'
import { countNews, must, record, Room } from './features-room.ts'

const PLAN = { step: play.u8() }
const GUILD = { side: play.tag() }

/** A room whose worlds each have a component of the game's. */
function roomWith<F extends play.Fields>(
  fields: F,
  replicate: play.Audience,
  setUp?: (world: World, component: play.Component<F>) => void,
): { room: Room; of: (world: World) => play.Component<F> } {
  const components = new Map<World, play.Component<F>>()
  const of = (world: World): play.Component<F> => components.get(world)!
  const room = new Room((world) => {
    components.set(world, play.createComponent(world, 'game.thing', fields, { replicate }))
    setUp?.(world, of(world))
  })
  return { room, of }
}

test('a team reaches every client with its event, also for a character and what it owns, and only when it changes', () => {
  const room = new Room()
  const { server } = room
  const [a, b] = [room.join('a'), room.join('b', 'team.blue')]
  const turret = addEntity(server)
  play.setOwner(server, turret, a.character)
  room.run()
  const teamsSeen = (): string[] => [a.player, a.character, turret].map((eid) => play.getTeam(b.world, b.local(eid)))
  expect(teamsSeen()).toEqual(['team.red', 'team.red', 'team.red'])
  const heard = [server, a.world, b.world].map((world) => record(world, play.TeamChanged))
  const turnGreen = (): void => {
    must(play.setTeam(server, a.character, 'team.green'))
    room.run(1)
  }
  expect(countNews(b, turnGreen)).toBe(1)
  expect(countNews(b, turnGreen)).toBe(0)
  expect(teamsSeen()).toEqual(['team.green', 'team.green', 'team.green'])
  const sources = [a.player, a.local(a.player), b.local(a.player)]
  expect(heard).toEqual(sources.map((source) => [{ source, team: 'team.green', previous: 'team.red' }]))
})

test('a pact reaches clients with its event, and moves an audience that reads it', () => {
  const { room, of } = roomWith(PLAN, (world, eid, viewer) => play.getRelation(world, eid, viewer) === 'friendly')
  const [a, b] = [room.join('a'), room.join('b', 'team.blue')]
  play.attach(room.server, a.character, of(room.server))
  room.run()
  const isSeen = (): boolean => play.has(b.world, b.local(a.character), of(b.world))
  expect(isSeen()).toBe(false)
  const heard = record(b.world, play.TeamRelationChanged)
  must(play.setTeamRelation(room.server, 'team.red', 'team.blue', 'friendly'))
  room.run()
  expect(isSeen()).toBe(true)
  expect(heard).toHaveLength(2)
  expect(play.getTeamRelation(b.world, 'team.blue', 'team.red')).toBe('friendly')
})

test("a team's audience follows the viewer's team and the entity's", () => {
  const { room, of } = roomWith(PLAN, play.teamAudience)
  const { server } = room
  const a = room.join('a')
  const scout = play.attach(server, play.addTeam(server, addEntity(server), { team: 'team.blue' }), of(server))
  const isSeenAfter = (change: () => unknown): boolean => {
    change()
    room.run()
    return play.has(a.world, a.local(scout), of(a.world))
  }
  expect(isSeenAfter(() => {})).toBe(false)
  expect(isSeenAfter(() => play.setTeam(server, a.player, 'team.blue'))).toBe(true)
  expect(isSeenAfter(() => play.addTeam(server, scout, { team: 'team.red' }))).toBe(false)
  expect(isSeenAfter(() => play.addTeam(server, a.player, { team: 'team.red' }))).toBe(true)
})

test('a new NPC or shot has no audience asked again but its own', () => {
  const asked: number[] = []
  const { room, of } = roomWith(PLAN, (_world, eid) => asked.push(eid) > 0)
  const { server } = room
  const a = room.join('a')
  play.attach(server, a.character, of(server))
  room.run()
  asked.length = 0
  const npc = play.addTeam(server, play.addCharacter(server, addEntity(server)), { team: 'team.blue' })
  play.attach(server, npc, of(server))
  play.attributeTo(server, addEntity(server), a.character)
  room.run()
  removeEntity(server, npc)
  room.run()
  expect([...new Set(asked)]).toEqual([npc])
})

test("a hook over a replicated component answers alike on clients, and moves a bag's audience", () => {
  const { room, of } = roomWith(GUILD, 'all', (world, Guild) => {
    play.addTeamHook(world, Guild, {
      get: (eid) => play.read(world, eid, Guild).side,
      set: (eid, side) => play.write(world, eid, Guild, { side }),
    })
  })
  const { server } = room
  const [a, b] = [room.join('a'), room.join('b')]
  play.attach(server, b.player, of(server), { side: 'team.guild' })
  must(play.giveItem(server, a.player, 'gold', 3))
  must(play.kill(server, a.character))
  room.run()
  const [{ bag }] = play.getDeathBags(server, a.player)
  const view = (): unknown[] => [
    play.getTeam(a.world, a.local(b.character)),
    play.countItems(b.world, b.local(bag), 'gold'),
  ]
  expect(view()).toEqual(['team.guild', 0])
  must(play.setTeam(server, b.player, 'team.red'))
  room.run()
  expect(view()).toEqual(['team.red', 3])
})
