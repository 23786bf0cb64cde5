import * as bp from '@bitplay/core'
import { addEntity, createWorld, type World } from 'bitecs'
import {
  acceptClient,
  connectToServer,
  findByNetId,
  getNetId,
  installNet,
  type Link,
  type NetSettings,
} from '../src/index.ts'

export const DT = 1 / 60
const SEED = 'the-secret-seed'

const STATS = {
  level: bp.u8(1, { max: 100 }),
  speed: bp.f32(0, { max: 0.1 }),
  debt: bp.f64(),
  awake: bp.bool(),
  mood: bp.oneOf(['calm', 'wild']),
  kind: bp.tag(),
  name: bp.text(),
  extra: bp.data(null),
  friend: bp.entity(),
  until: bp.deadline(() => undefined),
}
const NOTE = { text: bp.text() }
const SPOT = { x: bp.f64() }

export const Shouted = bp.defineEvent('game.shouted', { who: bp.entity(), text: bp.text() })
export const Whispered = bp.defineEvent('game.whispered', { to: bp.entity(), text: bp.text() })
const PAY = { amount: bp.u8(1, { max: 9 }), to: bp.entity(), memo: bp.text() }
export const Pay = bp.defineRequest('game.pay', PAY, { answer: { payer: bp.entity(), to: bp.entity() } })

/** One machine's copy of a small game that is built on core alone. */
export class Game {
  /** The players who are shown `Plan` and `Orders`. */
  readonly insiders = new Set<number>()
  readonly errors: unknown[] = []
  readonly Stats: bp.Component<typeof STATS>
  readonly Spot: bp.Component<typeof SPOT>
  readonly Diary: bp.Component<typeof NOTE>
  readonly Plan: bp.Component<typeof NOTE>
  readonly Unsent: bp.Component<typeof NOTE>
  readonly Pages: bp.Pool<typeof NOTE>
  readonly Marks: bp.Pool<typeof NOTE>
  readonly Bank: bp.Resource<typeof SPOT>
  readonly Orders: bp.Resource<typeof NOTE>

  constructor(
    authority: boolean,
    settings: Partial<NetSettings> = {},
    readonly world: World = createWorld(),
  ) {
    bp.installCore(world, { authority, seed: authority ? SEED : 0, debug: true })
    installNet(world, { onError: (error) => this.errors.push(error), ...settings })
    const replicate: bp.Audience = (_world, _eid, viewer) => this.insiders.has(viewer)
    this.Stats = bp.createComponent(world, 'game.stats', STATS, { replicate: 'all' })
    this.Spot = bp.createComponent(world, 'game.spot', SPOT, { replicate: 'all', maxRate: 10 })
    this.Diary = bp.createComponent(world, 'game.diary', NOTE, { replicate: 'owner' })
    this.Plan = bp.createComponent(world, 'game.plan', NOTE, { replicate })
    this.Unsent = bp.createComponent(world, 'game.unsent', NOTE)
    this.Pages = bp.createPool(world, 'game.pages', NOTE, { replicate: 'all', partOf: this.Diary })
    this.Marks = bp.createPool(world, 'game.marks', NOTE, { replicate: 'all' })
    this.Bank = bp.createResource(world, 'game.bank', SPOT, { replicate: 'all' })
    this.Orders = bp.createResource(world, 'game.orders', NOTE, { replicate })
    bp.replicateEvent(world, Shouted)
    bp.replicateEvent(world, Whispered, { to: ({ to }, viewer) => to === viewer })
    bp.registerRequest(world, Pay, (payer, { amount, to, memo }) => {
      if (memo === 'refuse') return bp.refuse('game.no', 'No.')
      bp.writeResource(world, this.Bank, { x: this.bank + amount })
      if (memo === 'throw') throw new Error('private detail')
      return { ok: true, payer, to }
    })
  }

  get bank(): number {
    return this.Bank.x[0]
  }

  spawn(values: Partial<bp.Values<typeof STATS>> = {}, stableId?: string): number {
    const eid = bp.attach(this.world, addEntity(this.world), this.Stats, values)
    if (stableId) bp.setStableId(this.world, eid, stableId)
    return eid
  }

  stats(eid: number): bp.Values<typeof STATS> {
    return bp.read(this.world, eid, this.Stats)
  }

  marks(eid: number): string[] {
    return bp.getRows(this.world, eid, this.Marks).map((row) => bp.read(this.world, row, this.Marks).text)
  }
}

/** A client, joined to its server by a synchronous transport that records all messages. */
export class Guest extends Game {
  player = 0
  link!: Link
  serverLink!: Link
  received: Uint8Array[] = []
  sent: Uint8Array[] = []
  /** Replace these to delay, drop or spoil messages. */
  down = (bytes: Uint8Array): void => this.link.receive(bytes)
  up = (bytes: Uint8Array): void => this.serverLink.receive(bytes)

  constructor(
    private readonly room: Room,
    settings?: Partial<NetSettings>,
    world?: World,
  ) {
    super(false, settings, world)
  }

  /** Everything received, as text to search. */
  get wire(): string {
    return Buffer.concat(this.received).toString('latin1')
  }

  /** This client's entity for one of the server's. */
  local(eid: number): number {
    return findByNetId(this.world, getNetId(this.room.world, eid))
  }

  connect(id: string): this {
    const { world, guests } = this.room
    this.player = bp.findPlayer(world, id) || bp.addPlayer(world, addEntity(world), { id })
    this.serverLink = acceptClient(world, this.player, (bytes) => {
      this.received.push(bytes)
      this.down(bytes)
    })
    this.link = connectToServer(this.world, (bytes) => {
      this.sent.push(bytes)
      this.up(bytes)
    })
    guests.add(this)
    this.room.tick()
    return this
  }

  pay(args: Partial<bp.Values<typeof PAY>> = {}): Promise<bp.Result<{ payer: number; to: number }>> {
    return bp.request(this.world, bp.getLocalPlayer(this.world), Pay, args)
  }
}

/** The server, which steps its clients after itself. */
export class Room extends Game {
  readonly guests = new Set<Guest>()

  constructor(settings?: Partial<NetSettings>, world?: World) {
    super(true, settings, world)
  }

  join(id: string, build?: (game: Game) => unknown): Guest {
    const guest = new Guest(this)
    build?.(guest)
    return guest.connect(id)
  }

  tick(steps = 1): void {
    for (let i = 0; i < steps; i++) {
      bp.step(this.world, DT)
      for (const { world } of this.guests) bp.step(world, DT)
    }
  }

  /** The bytes that a change costs one client. */
  cost(guest: Guest, change: () => unknown): number {
    guest.received = []
    change()
    bp.step(this.world, 0)
    return guest.wire.length
  }
}

/** Records `watch` on `Stats`, by name. */
export function logSight(game: Game): string[] {
  const log: string[] = []
  bp.watch(game.world, game.Stats, {
    enter: (eid) => {
      const { name } = game.stats(eid)
      log.push(`+${name}`)
      return name
    },
    exit: (_eid, name) => log.push(`-${name}`),
  })
  return log
}

/** Why a link ended, at the server's end and at the client's. */
export const reasons = ({ link, serverLink }: Guest): unknown[] => [serverLink.closed?.reason, link.closed?.reason]
export const both = (reason?: string): unknown[] => [reason, reason]

export function fail(message: string): never {
  throw new Error(message)
}
