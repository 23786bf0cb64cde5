import { coreOf, getController } from '@bitplay/core'
import { follow, handleOf, withRoom, type Handle } from '@bitplay/core/plugin'
import type { World } from 'bitecs'
import type { TeamComponent } from '../components.ts'

/** In place of a team's id: the entity needs the whole look-up. */
export const NOT_CACHED = -1
const MAX_TEAMS = 0xff

/**
 * The first two steps of the look-up, done ahead: the team of an entity that has a `Team`, or is the character of a
 * player that has. At one byte an entity, it stays in the processor's cache while hits land at random. It leaves out
 * the teams beyond the first 255.
 */
export class TeamCache {
  /** By entity: its team's number here, or 0. Replaced when it grows. */
  private numbers = new Uint8Array(0)
  /** By number: the team's tag id. */
  private readonly teamIds = new Int32Array(MAX_TEAMS + 1).fill(NOT_CACHED)
  private readonly byTeamId = new Map<number, number>()
  private isOn = true
  private readonly team: Handle
  private readonly player: Handle

  constructor(
    private readonly world: World,
    private readonly Team: TeamComponent,
  ) {
    const { Player } = coreOf(world)
    this.team = handleOf(world, Team)
    this.player = handleOf(world, Player)
    follow(world, [Team, Player], (eid) => this.refresh(eid), { partners: true })
  }

  /** Takes any value. */
  teamIdOf(eid: number): number {
    return this.teamIds[(typeof eid === 'number' ? this.numbers[eid] : undefined) ?? 0]
  }

  /** Switched off, it knows no team. That is for as long as there are hooks, which answer ahead of `Team`. */
  switch(isOn: boolean): void {
    this.isOn = isOn
    for (const [teamId, number] of this.byTeamId) this.teamIds[number] = isOn ? teamId : NOT_CACHED
  }

  private refresh(eid: number): void {
    const source = this.team.has(eid) ? eid : this.playerWithTeam(eid)
    if (source === 0 && eid >= this.numbers.length) return
    this.numbers = withRoom(this.numbers, eid)
    this.numbers[eid] = source === 0 ? 0 : this.numberFor(this.Team.team[source])
  }

  private playerWithTeam(character: number): number {
    const controller = getController(this.world, character)
    return this.player.has(controller) && !this.player.has(character) && this.team.has(controller) ? controller : 0
  }

  private numberFor(teamId: number): number {
    const known = this.byTeamId.get(teamId)
    if (known !== undefined || this.byTeamId.size === MAX_TEAMS) return known ?? 0
    const number = this.byTeamId.size + 1
    this.byTeamId.set(teamId, number)
    if (this.isOn) this.teamIds[number] = teamId
    return number
  }
}
