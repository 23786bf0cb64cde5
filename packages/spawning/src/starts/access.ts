import type { Result } from '@bitplay/core'
import { hasAllTags } from '@bitplay/rules'
import type { SpawnCandidate } from '../selection/candidate.ts'
import type { StartScores } from '../selection/start-scores.ts'
import type { SpawningState } from '../state.ts'
import type { Spot } from '../selection/spot.ts'
import { askVetoes } from '../selection/terms.ts'

/** What closes a start to all of the team with this tag id, if anything. */
export function findTeamBar(
  { installed: { Start } }: SpawningState,
  start: number,
  team: number,
): 'disabled' | 'other-team' | undefined {
  if (Start.enabled[start] === 0) return 'disabled'
  return Start.team[start] === 0 || Start.team[start] === team ? undefined : 'other-team'
}

/** Whether `findPersonalBar` closes a start to anyone. */
export function isKept({ installed: { Start } }: SpawningState, start: number): boolean {
  return Start.firstSpawnOnly[start] === 1 || Start.requiredTags[start].length > 0
}

/** What closes a start to this candidate, though perhaps not to its teammates. */
export function findPersonalBar(
  { installed: { Start } }: SpawningState,
  start: number,
  { tags, isFirstSpawn }: SpawnCandidate,
): 'missing-tags' | 'not-first-spawn' | undefined {
  if (!hasAllTags(tags, Start.requiredTags[start])) return 'missing-tags'
  return Start.firstSpawnOnly[start] === 1 && !isFirstSpawn ? 'not-first-spawn' : undefined
}

/** Starts, each with its spot and its score if no enemy saw it. */
interface Candidates {
  readonly starts: readonly number[]
  readonly spots: readonly Spot[]
  readonly scores: number[]
}

/** The part of an outlook that is open to one candidate. Its spots stay shared with the rest of the crowd. */
export function narrow(
  spawning: SpawningState,
  outlook: StartScores,
  candidate: SpawnCandidate,
): Result<Candidates, 'core.bad-answer'> {
  const allScores = outlook.scoresFor(candidate)
  if (!outlook.hasKept && spawning.vetoes.list.length === 0)
    return { ok: true, starts: outlook.starts, spots: outlook.spots, scores: allScores }
  const starts: number[] = []
  const spots: Spot[] = []
  const scores: number[] = []
  for (let place = 0; place < outlook.starts.length; place++) {
    const start = outlook.starts[place]
    if (outlook.hasKept && findPersonalBar(spawning, start, candidate)) continue
    const answer = askVetoes(spawning, start, candidate.subject)
    if (!answer.ok) return answer
    if (answer.vetoedBy !== undefined) continue
    starts.push(start)
    spots.push(outlook.spots[place])
    scores.push(allScores[place])
  }
  return { ok: true, starts, spots, scores }
}
