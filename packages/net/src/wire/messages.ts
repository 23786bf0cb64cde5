// The first byte of a message says what it is. HELLO, its version and CLOSE must stay readable by every version.

export const PROTOCOL_VERSION = 4

/**
 * Server: the version, its declarations, how many entities a level may list, and how many requests may wait.
 * Client: the version, a digest of the declarations, and whether its level is too large to list.
 */
export const HELLO = 1
/** Either end: a reason and a sentence. */
export const CLOSE = 2
/**
 * Client, after its hello: digests of what its own level holds, and whether more follow.
 * Server, to a client whose level is too large: the digests of the stable ids that are worth listing.
 */
export const LEVEL = 3
/** Client: an id above its last one, a request's name and the arguments. */
export const REQUEST = 4
/** Client: a token from a `PROBE`, which shows that it has read that far. */
export const ACK = 5
/** Server: its clock, then operations. */
export const UPDATE = 6
/**
 * Client: its view time, the id of the first sample, their number, and the samples, each after its input's index. Ids
 * go on from the requests'.
 */
export const INPUT = 7
/** Client that predicts or draws the past: its view time, and then a `REQUEST`. */
export const VIEWED_REQUEST = 8

// The operations of an update. Each begins with `op + OPS * table`, where `table` also counts events.

export const OPS = 5
/** An entity, and those of its component's fields that changed. */
export const CHANGE = 0
/** An entity, and all its rows of one table; no rows takes the component off. */
export const ROWS = 1
/** An event, and its payload. */
export const EVENT = 2
/** A `CHANGE` in the table of the last one. In place of `table`: how far its entity's number lies above that one's. */
export const NEXT_CHANGE = 3
/** One of the following, in place of `table`. */
const OTHER = 4

/** The player that the link belongs to. It marks the first update, which holds all that the client may see. */
export const WELCOME = 0
/** An entity, and a number of tables, each with its rows. It has no others, and without any it is out of sight. */
export const WHOLE = 1
/** An entity that was removed. */
export const GONE = 2
/** A request's id and its result. */
export const ANSWER = 3
/** A token to send back. 0 asks only for a sign of life. */
export const PROBE = 4
/** The clock was set, by a load, so the client's may jump. */
export const JUMP = 5
/** The digest of a stable id in the client's level that the server does not know. */
export const UNKNOWN_ID = 6
/** An entity, and the name that it has from now on. */
export const RENAME = 7
/** A pool, an entity, and the splices that turn its rows as last sent into the present ones. */
export const SPLICE = 8
/** The id of the last request or sample that has run, and how long before this update that was. */
export const DONE = 9
/** A request's or sample's id, and the ids and entities that it made. */
export const MADE = 10
/** How long ago the last round of updates was, if this client got none in it: nothing moved until then. */
export const SINCE = 11

export function other(kind: number): number {
  return OTHER + OPS * kind
}
