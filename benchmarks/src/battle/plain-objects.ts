// The battle by hand, with no checks and no events. Times are whole microseconds, and points whole hundred-thousandths,
// which V8 keeps unboxed. A shield is worked out when it is needed, so regeneration costs a step nothing.
import { FRAME, placeOf, TEAMS } from '../work.ts'
import { Grid } from './grid.ts'
import * as rules from './rules.ts'
import { Starts, type Body, type Start } from './starts.ts'

const POINT = 1e5
const HEALTH = rules.HEALTH * POINT
const SHIELD = rules.SHIELD * POINT
const DAMAGE = rules.DAMAGE * POINT
const SHIELD_DELAY = 3e6
/** For each microsecond: half the shield a second. */
const SHIELD_RATE = SHIELD / 2 / 1e6
const WAIT = rules.WAIT_SECONDS * 1e6
const SWING_TIME = 1e6

interface Stack {
  readonly item: 'key' | 'coin'
  count: number
}

interface Bag {
  readonly x: number
  readonly z: number
  readonly stacks: Stack[]
}

class Fighter implements Body {
  readonly team: number
  x: number
  z: number
  cell = -1
  slot = 0
  health = HEALTH
  /** As the latest hit left it. */
  shield = SHIELD
  hitAt = 0
  lastStart: Start | undefined = undefined
  bag: Bag | undefined = undefined
  readonly stacks: Stack[] = [
    { item: 'key', count: 1 },
    { item: 'coin', count: rules.COINS },
  ]

  constructor(readonly post: number) {
    this.team = post % TEAMS.length
    ;[this.x, , this.z] = placeOf(post)
  }

  shieldAt(now: number): number {
    return Math.min(SHIELD, this.shield + SHIELD_RATE * Math.max(0, now - this.hitAt - SHIELD_DELAY))
  }

  hurt(amount: number, now: number): void {
    const left = this.shieldAt(now) - amount
    this.shield = Math.max(0, left)
    if (left < 0) this.health = Math.max(0, this.health + left)
    this.hitAt = now
  }
}

class Gate {
  open = false
  locked = true
  /** How far it has swung, from 0 to `SWING_TIME`. */
  progress = 0
}

const countCoins = (stacks: readonly Stack[] = []): number =>
  stacks.reduce((sum, { item, count }) => sum + (item === 'coin' ? count : 0), 0)

export class PlainBattle implements rules.Battle {
  readonly totals = { deaths: 0, bags: 0, respawns: 0, gateUses: 0 }
  private steps = 0
  private now = 0
  private readonly fighters: readonly Fighter[]
  private readonly gates: readonly Gate[]
  private readonly swinging = new Set<Gate>()
  /** The living. */
  private readonly grid = new Grid<Body>()
  private readonly starts: Starts
  private readonly targets: Fighter[] = []
  private hitCount = 0
  /** Those who died in one step, soonest first. */
  private readonly waiting: { readonly due: number; readonly dead: readonly Fighter[] }[] = []

  constructor(wounds: readonly number[]) {
    this.fighters = wounds.map((wound, index) => {
      const fighter = new Fighter(index)
      fighter.hurt(wound * POINT, 0)
      this.grid.update(fighter)
      return fighter
    })
    this.gates = Array.from({ length: wounds.length / rules.FIGHTERS_PER_GATE }, () => new Gate())
    this.starts = new Starts(wounds.length / rules.FIGHTERS_PER_START, this.grid)
  }

  shoot(source: number, target: number): void {
    const victim = this.fighters[target]
    const isFriend = victim.team === this.fighters[source].team && source !== target
    if (victim.health > 0 && !isFriend) this.targets[this.hitCount++] = victim
  }

  useGate(index: number, by: number): void {
    const gate = this.gates[index]
    if (!gate.locked) {
      gate.open = !gate.open
      this.swinging.add(gate)
    } else if (this.fighters[by].stacks.some(({ item }) => item === 'key')) gate.locked = false
    else return
    this.totals.gateUses++
  }

  move(index: number, x: number, z: number): void {
    const fighter = this.fighters[index]
    fighter.x = x
    fighter.z = z
    if (fighter.health > 0) this.grid.update(fighter)
  }

  step(): void {
    const before = this.now
    this.now = Math.round(++this.steps * FRAME * 1e6)
    while (this.waiting.length > 0 && this.waiting[0].due <= this.now) this.respawn(this.waiting.shift()!.dead)
    this.dealHits()
    for (const gate of this.swinging) {
      const turn = gate.open ? this.now - before : before - this.now
      gate.progress = Math.max(0, Math.min(SWING_TIME, gate.progress + turn))
      if (gate.progress % SWING_TIME === 0) this.swinging.delete(gate)
    }
  }

  readFighter(index: number): rules.FighterState {
    const fighter = this.fighters[index]
    return {
      health: fighter.health / POINT,
      shield: fighter.health > 0 ? fighter.shieldAt(this.now) / POINT : 0,
      coins: [countCoins(fighter.stacks), countCoins(fighter.bag?.stacks)],
      position: [fighter.x, 0, fighter.z],
    }
  }

  readGate(index: number): Gate {
    return this.gates[index]
  }

  private dealHits(): void {
    const dead: Fighter[] = []
    for (let i = 0; i < this.hitCount; i++) {
      const victim = this.targets[i]
      if (victim.health === 0) continue
      victim.hurt(DAMAGE, this.now)
      if (victim.health > 0) continue
      this.grid.remove(victim)
      this.dropBag(victim)
      dead.push(victim)
    }
    this.hitCount = 0
    this.totals.deaths += dead.length
    if (dead.length > 0) this.waiting.push({ due: this.now + WAIT, dead })
  }

  private dropBag(fighter: Fighter): void {
    const { x, z, stacks } = fighter
    const bag: Bag = (fighter.bag = { x, z, stacks: [] })
    let kept = 0
    for (const stack of stacks) {
      if (stack.item === 'key') stacks[kept++] = stack
      else bag.stacks.push(stack)
    }
    while (stacks.length > kept) stacks.pop()
  }

  /** All are placed before any leaves its start, as in bitplay, where listeners run after the whole crowd. */
  private respawn(crowd: readonly Fighter[]): void {
    for (const fighter of crowd) {
      fighter.health = HEALTH
      fighter.shield = SHIELD
      this.starts.place(fighter, this.now)
    }
    for (const fighter of crowd) {
      this.totals.respawns++
      this.loot(fighter, fighter.bag!)
      const [x, , z] = placeOf(fighter.post)
      this.move(fighter.post, x, z)
    }
  }

  private loot(fighter: Fighter, bag: Bag): void {
    for (const stack of bag.stacks) {
      const like = fighter.stacks.find(({ item }) => item === stack.item)
      if (like) like.count += stack.count
      else fighter.stacks.push(stack)
    }
    fighter.bag = undefined
    this.totals.bags++
  }
}
