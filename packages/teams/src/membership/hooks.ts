import { OK, refreshAudiences, refuse, type Result } from '@bitplay/core'
import { checkOptions, checkValue, is, mustBe, type Check, type Checks } from '@bitplay/core/plugin'
import { hasComponent, type World } from 'bitecs'
import { teamsState, type TeamsState } from '../state.ts'

/** Lets a component of the game's own, such as a guild, hold the team. */
export interface TeamHook {
  /** The team of an entity that has the component, or `''` for none. It runs on any machine and must change nothing. */
  get: (eid: number) => string
  /** Whether `set` may be given this team. It runs on any machine and must change nothing. Default: always. */
  canSet?: (eid: number, team: string) => boolean
  /** Makes `get` answer `team` from now on. It runs on the authority only. Default: every change is declined. */
  set?: (eid: number, team: string) => void
}

/** A hook, and the component whose entities it answers for. */
export interface BoundHook {
  readonly component: object
  readonly hook: TeamHook
}

const CHECKS: Checks<TeamHook> = { get: is.required(is.function), canSet: is.function, set: is.function }
const isComponent: Check = { expected: 'a bitECS component', test: (value) => Object(value) === value }

/**
 * Makes every entity with `component`, which is any bitECS component, a source of a team, ahead of its `Team`. Of
 * several hooks for one entity, the first added decides. Returns the function that removes the hook.
 */
export function addTeamHook(world: World, component: object, hook: TeamHook): () => void {
  const teams = teamsState(world)
  checkValue('addTeamHook', 'the component', component, isComponent)
  checkOptions('addTeamHook', hook, CHECKS)
  const remove = teams.hooks.add({ component, hook })
  onHooksChanged(teams)
  return () => {
    remove()
    onHooksChanged(teams)
  }
}

function onHooksChanged({ world, cache, hooks }: TeamsState): void {
  cache.switch(hooks.list.length === 0)
  refreshAudiences(world)
}

/** The hook that answers for this very entity, if any. */
export function hookOf({ world, hooks }: TeamsState, eid: number): BoundHook | undefined {
  for (const bound of hooks.list) {
    if (hasComponent(world, eid, bound.component)) return bound
  }
  return undefined
}

/** A hook's answer. A look-up has no way to refuse, so a bad answer throws. */
export function askHook({ hook }: BoundHook, eid: number): string {
  const team = hook.get(eid)
  if (is.tagOrEmpty.test(team)) return team
  throw new Error(mustBe(`a team hook's answer for entity ${eid}`, is.tagOrEmpty.expected, team))
}

export function checkHookAccepts(
  { hook }: BoundHook,
  eid: number,
  team: string,
): Result<object, 'teams.declined' | 'core.bad-answer'> {
  const accepts = hook.set !== undefined && (hook.canSet === undefined || hook.canSet(eid, team))
  if (typeof accepts !== 'boolean')
    return refuse('core.bad-answer', mustBe("a team hook's canSet", is.boolean.expected, accepts))
  return accepts ? OK : refuse('teams.declined', `Entity ${eid} may not change to ${team || 'no team'}.`)
}
