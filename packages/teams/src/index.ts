export { TEAM_ENEMY, TEAM_NEUTRAL, TEAM_PLAYER, type Relation } from '@bitplay/rules'
export { addTeam, checkSetTeam, setTeam, type TeamOptions, type TeamReason } from './membership/actions.ts'
export { inTeam } from './membership/conditions.ts'
export { TeamChanged, TeamRelationChanged } from './events.ts'
export { teamHandleOf, type TeamHandle } from './handle.ts'
export { addTeamHook, type TeamHook } from './membership/hooks.ts'
export { installTeams, teamsOf, type Teams, type TeamsSettings } from './install.ts'
export {
  checkJoinSmallestTeam,
  getTeamMembers,
  joinSmallestTeam,
  type TeamMemberOptions,
} from './membership/members.ts'
export { getTeam, getTeamSource, hasSquads, isSameTeam, teamAudience, type TeamSource } from './membership/queries.ts'
export {
  checkSetTeamRelation,
  getRelation,
  getTeamRelation,
  setTeamRelation,
  type TeamRelationOptions,
} from './relations/relations.ts'
