import { hasAllTags } from './tags.ts'
import { isWithinTeam } from './teams.ts'

/** What counts for and against a start. Weights, bonuses and penalties are points, and none is negative. */
export interface StartScoring {
  /** The most that distance from the closest enemy can earn. Default 100. */
  readonly enemyDistanceWeight: number
  /** Distance points rise in a straight line up to here. Default 30 m. */
  readonly safeEnemyDistance: number
  /** Taken off for each enemy that sees the start. Default 200. */
  readonly enemySightPenalty: number
  /** Added for each teammate within `teammateRadius`. Default 25. */
  readonly nearbyTeammateBonus: number
  /** How far a teammate may be and still count. Default 15 m. */
  readonly teammateRadius: number
  /** Taken off a start within `lastDeathRadius` of this player's latest death. Default 100. */
  readonly lastDeathPenalty: number
  /** How far that death may be and still count. Default 10 m. */
  readonly lastDeathRadius: number
  /** Taken off a start that anyone used less than `recentSpawnSeconds` ago. Default 150. */
  readonly recentSpawnPenalty: number
  /** How long a use counts as recent. Default 3 s. */
  readonly recentSpawnSeconds: number
  /** Taken off in full when a start is used, on top of `recentSpawnPenalty`, and then less and less. Default 60. */
  readonly repeatPenalty: number
  /** How long `repeatPenalty` takes to fade to nothing, in a straight line. Default 30 s. */
  readonly repeatMemorySeconds: number
  /** Taken off the start that this player used last. Default 40. */
  readonly ownLastStartPenalty: number
  /** The pick is among the starts no more than this below the top score. Default 25; may be `Infinity`. */
  readonly pickTolerance: number
}

/** One start, as it stands for one character. */
export interface StartDescription {
  /** Whether a wall or another character leaves no room there. */
  blocked: boolean
  /** Whether someone there is about to be hurt, as by a lit grenade. Default false. */
  inDanger?: boolean
  /** The distance to the closest enemy; `Infinity` for none. */
  enemyDistance: number
  /** How many enemies see it. */
  seenBy: number
  /** How many teammates are within `teammateRadius`. */
  teammates: number
  /** Whether this player's latest death was within `lastDeathRadius`. */
  nearLastDeath: boolean
  /** Seconds since anyone spawned there; `Infinity` if nobody has. */
  sinceUse: number
  /** Whether this player's previous spawn was there. */
  ownLastStart: boolean
  /** The sum of the game's own terms. */
  extraPoints: number
}

/** The default scoring, with its distances in the host's unit. */
export function defaultStartScoring(unitsPerMetre = 1): StartScoring {
  return {
    enemyDistanceWeight: 100,
    safeEnemyDistance: 30 * unitsPerMetre,
    enemySightPenalty: 200,
    nearbyTeammateBonus: 25,
    teammateRadius: 15 * unitsPerMetre,
    lastDeathPenalty: 100,
    lastDeathRadius: 10 * unitsPerMetre,
    recentSpawnPenalty: 150,
    recentSpawnSeconds: 3,
    repeatPenalty: 60,
    repeatMemorySeconds: 30,
    ownLastStartPenalty: 40,
    pickTolerance: 25,
  }
}

/** How far `value` has come towards `full`, from 0 to 1. */
function shareOf(value: number, full: number): number {
  return value < full ? value / full : 1
}

/** A start's points: the sum of all terms, which may be negative. */
export function scoreStart(start: Readonly<StartDescription>, scoring: StartScoring): number {
  const unseenScore =
    scoring.enemyDistanceWeight * shareOf(start.enemyDistance, scoring.safeEnemyDistance) +
    scoring.nearbyTeammateBonus * start.teammates -
    (start.nearLastDeath ? scoring.lastDeathPenalty : 0) -
    (start.sinceUse < scoring.recentSpawnSeconds ? scoring.recentSpawnPenalty : 0) -
    scoring.repeatPenalty * (1 - shareOf(start.sinceUse, scoring.repeatMemorySeconds)) -
    (start.ownLastStart ? scoring.ownLastStartPenalty : 0) +
    start.extraPoints
  return applySightPenalty(unseenScore, start.seenBy, scoring)
}

/** The last term of `scoreStart`, for a score that was worked out before any ray was cast. */
export function applySightPenalty(unseenScore: number, seenBy: number, scoring: StartScoring): number {
  return unseenScore - scoring.enemySightPenalty * seenBy
}

/** Whom a start is open to. */
export interface StartAccess {
  /** A disabled start is closed to all. */
  readonly enabled: boolean
  /** The only team that may use it, or `''` for anyone. */
  readonly team: string
  /** A character's spawn tags must match all of these. */
  readonly requiredTags: readonly string[]
  /** Whether it is only for a character's first spawn. */
  readonly firstSpawnOnly: boolean
}

/**
 * The first thing that closes a start to a character, if anything does. `tags` are its spawn tags. With `squads`, a
 * team's starts are open to its squads.
 */
export function whyStartIsClosed(
  start: StartAccess,
  character: { readonly team: string; readonly tags: readonly string[]; readonly isFirstSpawn: boolean },
  squads = false,
): 'disabled' | 'other-team' | 'missing-tags' | 'not-first-spawn' | undefined {
  if (!start.enabled) return 'disabled'
  if (start.team !== '' && !isWithinTeam(character.team, start.team, squads)) return 'other-team'
  if (!hasAllTags(character.tags, start.requiredTags)) return 'missing-tags'
  return start.firstSpawnOnly && !character.isFirstSpawn ? 'not-first-spawn' : undefined
}

/** What a start must be to compete. */
export interface StartTier {
  /** Whether it must have room. */
  readonly free: boolean
  /** Whether it must be out of danger. Default false. */
  readonly safe?: boolean
  /** Whether it must be out of every enemy's view. */
  readonly hidden: boolean
}

/** Best first. The first tier that has a start wins, whatever the scores. */
function tiersFor(preferHidden: boolean): StartTier[] {
  return [
    { free: true, safe: true, hidden: preferHidden },
    { free: true, safe: true, hidden: false },
    { free: true, hidden: preferHidden },
    { free: true, hidden: false },
    { free: false, hidden: false },
  ]
}

/** What keeps a start out of a tier, if anything does. `inDanger` is for a search that keeps that apart. */
export function whyOutOfTier(
  start: Readonly<Pick<StartDescription, 'blocked' | 'inDanger' | 'seenBy'>>,
  tier: StartTier,
  inDanger = start.inDanger,
): 'blocked' | 'in-danger' | 'in-view' | undefined {
  if (tier.free && start.blocked) return 'blocked'
  if (tier.safe && inDanger) return 'in-danger'
  return tier.hidden && start.seenBy !== 0 ? 'in-view' : undefined
}

/** Answers `selectBestStarts` on demand, so that rays need only be cast where they could change the outcome. */
export interface StartSearch<Start> {
  /** The highest score in a tier, or `undefined` if no start is in it. */
  findTopScore(tier: StartTier): number | undefined
  /** The starts in a tier that score at least `minScore`. It may stop at as many as its caller needs. */
  findStarts(tier: StartTier, minScore: number): Start[]
}

function searchAll<Start extends Readonly<StartDescription>>(
  starts: readonly Start[],
  scoring: StartScoring,
): StartSearch<Start> {
  const inTier = (tier: StartTier): Start[] => starts.filter((start) => !whyOutOfTier(start, tier))
  return {
    findTopScore(tier) {
      const scores = inTier(tier).map((start) => scoreStart(start, scoring))
      return scores.length > 0 ? scores.reduce((top, score) => Math.max(top, score)) : undefined
    },
    findStarts: (tier, minScore) => inTier(tier).filter((start) => scoreStart(start, scoring) >= minScore),
  }
}

/** The same choice, from a search that describes starts only as far as it is asked. */
export function selectBestStarts<Start>(
  search: StartSearch<Start>,
  scoring: StartScoring,
  preferHidden?: boolean,
): Start[]
/**
 * The starts to pick among, in their given order: those within `pickTolerance` of the top score. Only the free ones
 * compete if there is one; of those, only the ones out of danger; and of those, with `preferHidden`, only the hidden.
 */
export function selectBestStarts<Start extends Readonly<StartDescription>>(
  starts: readonly Start[],
  scoring: StartScoring,
  preferHidden?: boolean,
): Start[]
export function selectBestStarts(
  starts: StartSearch<unknown> | readonly Readonly<StartDescription>[],
  scoring: StartScoring,
  preferHidden = true,
): unknown[] {
  const search = 'findStarts' in starts ? starts : searchAll(starts, scoring)
  for (const tier of tiersFor(preferHidden)) {
    const top = search.findTopScore(tier)
    if (top !== undefined) return search.findStarts(tier, top - scoring.pickTolerance)
  }
  return []
}

/** Why `selectBestStarts` left a start out, given one that it chose. */
export function whyStartLost(
  loser: Readonly<StartDescription>,
  winner: Readonly<StartDescription>,
  preferHidden: boolean,
): 'blocked' | 'in-danger' | 'in-view' | 'low-score' {
  const tier = tiersFor(preferHidden).find((each) => !whyOutOfTier(winner, each))!
  return whyOutOfTier(loser, tier) ?? 'low-score'
}
