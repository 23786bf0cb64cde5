import { defineEvent, entity, oneOf, tag } from '@bitplay/core'
import { RELATIONS } from './relations/pacts.ts'

/** The team that a source holds has changed. For a player's character, `source` is the player. Clients hear it too. */
export const TeamChanged = defineEvent('teams.changed', { source: entity(), team: tag(), previous: tag() })

/** Team `from` now stands otherwise towards team `to`. A change both ways is two events. Clients hear it too. */
export const TeamRelationChanged = defineEvent('teams.relation-changed', {
  from: tag(),
  to: tag(),
  relation: oneOf(RELATIONS),
  previous: oneOf(RELATIONS),
})
