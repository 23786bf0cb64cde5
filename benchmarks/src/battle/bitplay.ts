import { addEntity, createWorld, type World } from 'bitecs'
import * as play from 'bitplay'
import { coreWith, FRAME, placeOf, TEAMS, type Moves } from '../work.ts'
import * as rules from './rules.ts'

export class BitplayBattle implements rules.Battle {
  readonly totals = { deaths: 0, bags: 0, respawns: 0, gateUses: 0 }
  private readonly world: World = createWorld()
  private readonly fighters: readonly number[]
  private readonly gates: readonly number[]
  /** By entity: where a fighter stands in the line. */
  private readonly posts = new Map<number, number>()
  /** By entity: what the dead have dropped. */
  private readonly bags = new Map<number, number>()
  private readonly position: play.Vec3 = [0, 0, 0]

  constructor(wounds: readonly number[], moves: Moves) {
    const { world } = this
    play.installGameplay(world, {
      core: coreWith(moves),
      spawning: { sightRange: rules.SIGHT_RANGE },
      respawn: { delay: rules.WAIT_SECONDS, autoRespawn: true, autoRespawnDelay: rules.WAIT_SECONDS },
      deathBags: { keepTags: ['key'] },
    })
    play.defineItem(world, 'coin', { maxStack: 100 })
    play.defineItem(world, 'key.gate')
    this.fighters = wounds.map((wound, index) => this.addFighter(index, wound))
    this.gates = Array.from({ length: wounds.length / rules.FIGHTERS_PER_GATE }, (_, index) => this.addGate(index))
    for (let index = 0; index < wounds.length / rules.FIGHTERS_PER_START; index++) {
      play.addStart(world, addEntity(world), { position: rules.placeOfStart(index), team: TEAMS[index % TEAMS.length] })
    }
    play.on(world, play.Died, () => this.totals.deaths++)
    play.on(world, play.BagDropped, ({ bag, player }) => this.bags.set(player, bag))
    play.on(world, play.Respawned, ({ character }) => this.rejoin(character))
  }

  shoot(source: number, target: number): void {
    play.queueDamage(this.world, this.fighters[target], { amount: rules.DAMAGE, source: this.fighters[source] })
  }

  useGate(gate: number, by: number): void {
    const { open, locked } = this.readGate(gate)
    const action = locked ? 'unlock' : open ? 'close' : 'open'
    if (play.operateDoor(this.world, this.gates[gate], action, { by: this.fighters[by] }).ok) this.totals.gateUses++
  }

  move(fighter: number, x: number, z: number): void {
    this.position[0] = x
    this.position[2] = z
    play.setPosition(this.world, this.fighters[fighter], this.position)
  }

  step(): void {
    play.step(this.world, FRAME)
  }

  readFighter(fighter: number): rules.FighterState {
    const { world } = this
    const eid = this.fighters[fighter]
    const bag = this.bags.get(eid)
    return {
      health: play.getHealth(world, eid),
      shield: play.getShield(world, eid),
      coins: [play.countItems(world, eid, 'coin'), bag ? play.countItems(world, bag, 'coin') : 0],
      position: play.getPosition(world, eid)!,
    }
  }

  readGate(gate: number): { open: boolean; locked: boolean } {
    const { open, lock } = play.getDoorState(this.world, this.gates[gate])!
    return { open, locked: lock === 'locked' }
  }

  private addFighter(index: number, wound: number): number {
    const { world } = this
    const eid = play.addCharacter(world, addEntity(world), { position: placeOf(index) })
    play.setCharacter(world, eid, eid)
    play.addTeam(world, eid, { team: TEAMS[index % TEAMS.length] })
    play.addHealth(world, eid, { max: rules.HEALTH, shield: rules.SHIELD })
    play.applyDamage(world, eid, { amount: wound })
    play.addRespawn(world, eid)
    play.addInventory(world, eid, { slots: 8 })
    play.giveItem(world, eid, 'key.gate')
    play.giveItem(world, eid, 'coin', rules.COINS)
    this.posts.set(eid, index)
    return eid
  }

  private addGate(index: number): number {
    const position = placeOf(index * rules.FIGHTERS_PER_GATE)
    const keyConditions = [play.hasItem('key.gate')]
    return play.addDoor(this.world, addEntity(this.world), { position, startLock: 'locked', keyConditions })
  }

  private rejoin(fighter: number): void {
    this.totals.respawns++
    if (play.takeAll(this.world, fighter, this.bags.get(fighter)!).ok) this.totals.bags++
    this.bags.delete(fighter)
    play.setPosition(this.world, fighter, placeOf(this.posts.get(fighter)!))
  }
}
