import { addEntity, createWorld, type World } from 'bitecs'
import * as play from 'bitplay'
import { acceptClient, connectToServer, installNet, type Link } from 'bitplay/net'
import { squareOf } from '../field.ts'
import { addFighter, coreWith, FRAME, MAX_HEALTH, TEAMS } from '../work.ts'

/** What a game can have more of, and how many are usual. */
export const USUAL = {
  entities: 2000,
  stacks: 200,
  teams: 100,
  listeners: 200,
  points: 200,
  starts: 100,
  doors: 200,
  pickups: 500,
  effects: 50,
  clients: 8,
}
export type Axis = keyof typeof USUAL
export const AXES = Object.keys(USUAL) as Axis[]

/** How many there are of all that is not being grown: so few that they hide nothing. */
const FEW = 2
const LONG = 1e6

export const HOME: play.Vec3 = [1, 0, 1]
export const NEARBY: play.Vec3 = [2, 0, 1]
export const Ping = play.defineEvent('growth.ping', {})
export const Ask = play.defineRequest('growth.ask', {})

const LEVEL = { level: play.u8() }

interface Tables {
  readonly world: World
  readonly Mark: play.Component<typeof LEVEL>
  readonly Notes: play.Pool<typeof LEVEL>
  readonly Score: play.Resource<typeof LEVEL>
}

/** A world with the scene's declarations, and nothing in it. */
export function createEmpty(stacks: number, authority = true): Tables {
  const world = createWorld()
  play.installGameplay(world, { core: { ...coreWith('announced'), authority }, spawning: { sightRange: 40 } })
  play.installCheats(world, { mayUse: () => true })
  for (let i = 0; i < stacks; i++) play.defineItem(world, `item.${i}`, { weight: 1 })
  for (const item of ['gem', 'sword']) play.defineItem(world, item, { maxStack: 10, weight: 1 })
  play.registerRequest(world, Ask, () => play.OK)
  return {
    world,
    Mark: play.createComponent(world, 'growth.mark', LEVEL),
    Notes: play.createPool(world, 'growth.notes', LEVEL),
    Score: play.createResource(world, 'growth.score', LEVEL),
  }
}

/** A server's world with some of everything, and `count` along one axis. Things of a kind lie at one density. */
export class Scene {
  readonly counts: Readonly<Record<Axis, number>>
  readonly tables: Tables
  readonly world: World
  /** A player with the stacks and the effects, and its character. */
  readonly hero: number
  readonly body: number
  /** These are within the hero's reach. The chest has as many stacks as the hero. */
  readonly foe: number
  readonly chest: number
  readonly lever: number
  readonly door: number
  readonly start: number
  /** The entities to remove after the call that is being timed. */
  readonly scraps: number[] = []
  private names = 0

  constructor(axis: Axis, count: number) {
    this.counts = { ...(Object.fromEntries(AXES.map((each) => [each, FEW])) as typeof USUAL), [axis]: count }
    this.tables = createEmpty(this.counts.stacks)
    const world = (this.world = this.tables.world)
    // The clients never read.
    installNet(world, { maxUnreadBytes: Number.MAX_SAFE_INTEGER })
    const slots = 2 * this.counts.stacks + 8
    const { player, character } = play.createPlayer(world, { id: 'hero', team: TEAMS[0], health: MAX_HEALTH, slots })
    this.hero = player
    this.body = character
    play.addEquipment(world, character, { slots: { hand: ['sword'] } })
    play.setStableId(world, character, 'body')
    play.attach(world, character, this.tables.Mark)
    this.foe = addFighter(world, 1, [1, 0, 2])
    this.chest = play.addInventory(world, addEntity(world), { slots })
    play.addInteractable(world, this.chest, { text: 'Open', position: NEARBY })
    const isChest = (_: number, holder: number): true | undefined => holder === this.chest || undefined
    play.addInventoryAccess(world, { maySee: isChest, mayChange: isChest })
    this.lever = play.addInteractable(world, addEntity(world), { text: 'Pull', position: NEARBY })
    this.door = play.addDoor(world, addEntity(world), { position: [1, 0, -1] })
    this.start = play.addStart(world, addEntity(world), { position: [-3, 0, -3] })
    this.restoreHero()
    for (const each of AXES) for (let i = 0; i < this.counts[each]; i++) this.add(each, i)
    play.step(world, 2)
  }

  /** A tag that is new each time. */
  name(): string {
    return `growth.n${this.names++}`
  }

  /** A new entity, which lasts for one call. */
  scrap(eid = addEntity(this.world)): number {
    this.scraps.push(eid)
    return eid
  }

  /** Gives two of an item, and returns their stack's id. */
  give(who: number, item = 'gem'): number {
    play.giveItem(this.world, who, item, 2)
    return play.getStacks(this.world, who).find((stack) => stack.item === item)!.id
  }

  /** Brings the hero home, alive and with all its things. */
  restoreHero(): void {
    const { world, hero } = this
    if (!play.isAlive(world, hero)) play.revive(world, hero)
    for (const { bag } of play.getDeathBags(world, hero)) play.takeAll(world, hero, bag)
    play.setPosition(world, hero, HOME)
    if (play.getEffects(world, hero).length > 0) return
    for (let i = 0; i < this.counts.effects; i++) play.applyEffect(world, hero, { effect: `buff.${i}`, duration: LONG })
  }

  step(): void {
    play.step(this.world, FRAME)
  }

  /** Connects a client that hears only the server's hello. */
  connect(player: number): Link {
    let isGreeted = false
    const client = connectToServer(createEmpty(0, false).world, (bytes) => serverEnd.receive(bytes))
    const serverEnd: Link = acceptClient(this.world, player, (bytes) => {
      if (isGreeted) return
      isGreeted = true
      client.receive(bytes)
    })
    return serverEnd
  }

  private add(axis: Axis, i: number): void {
    const { world } = this
    // Each kind has a storey of its own, out of the others' reach. The entities share the hero's.
    const [x, , z] = squareOf(this.counts[axis], 4)(i)
    const position: play.Vec3 = [x, 100 * AXES.indexOf(axis), z]
    const addVisitor = (dx: number): number => play.addTrigger(world, addFighter(world, i, [x + dx, position[1], z]))
    const adders: Record<Axis, () => unknown> = {
      entities() {
        if (i % 2 === 0) return addFighter(world, i / 2, position)
        const chest = play.addInventory(world, addEntity(world), { slots: 8 })
        return play.giveItem(world, play.addInteractable(world, chest, { text: 'Open', position }), 'gem')
      },
      stacks: () => [this.hero, this.chest].map((who) => play.giveItem(world, who, `item.${i}`)),
      teams() {
        play.addTeam(world, addEntity(world), { team: `team.t${i}` })
        play.setTeamRelation(world, `team.t${i}`, TEAMS[0], 'neutral')
      },
      listeners: () => [play.on(world, Ping, () => {}), play.on(world, `growth.other${i}`, () => {})],
      points: () => play.addRespawnPoint(world, addEntity(world), { id: `point${i}`, position }),
      starts: () => play.addStart(world, addEntity(world), { position }),
      doors: () => [
        play.addDoor(world, addEntity(world), { position, openRadius: 1.5, autoCloseDelay: 0.1 }),
        addVisitor(1),
      ],
      pickups: () => [play.addPickup(world, addEntity(world), { position, item: 'gem' }), addVisitor(2)],
      effects: () => this.restoreHero(),
      clients: () => this.connect(i === 0 ? this.hero : play.addPlayer(world, addEntity(world), { id: `client${i}` })),
    }
    adders[axis]()
  }
}
