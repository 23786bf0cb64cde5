// What the arena's three commands share.

import { parseArgs, type ParseArgsConfig } from 'node:util'
import { parseMode, type Mode } from '../game/modes.ts'

/** Something wrong with what the user asked for. It is shown as one line, without a stack trace. */
export class UsageError extends Error {}

/** The line that a command shows for a `UsageError`. Any other error is a bug, and goes on. */
export function explain(command: string, error: unknown): string {
  if (!(error instanceof UsageError)) throw error
  return `${command}: ${error.message.replace(/\s*[\r\n]\s*/g, ' ')}`
}

type Flags = NonNullable<ParseArgsConfig['options']>
type Parsed<Known extends Flags> = ReturnType<typeof parseArgs<{ options: Known; allowPositionals: true }>>

/** `parseArgs`, with its errors as `UsageError`s. */
export function readFlags<Known extends Flags>(args: string[], flags: Known, allowPositionals = false): Parsed<Known> {
  try {
    return parseArgs({ args: joinDashValues(args, flags), options: flags, allowPositionals })
  } catch (error) {
    // Node's advice on typing values that begin with a dash is seldom the fix.
    const [cause] = (error as Error).message.split(/\.?\s+To specify/)
    throw new UsageError(`${cause} (see --help)`)
  }
}

/** Turns `--seed -5` into `--seed=-5`, the only form in which `parseArgs` takes a value that begins with a dash. */
function joinDashValues(args: string[], flags: Flags): string[] {
  const joined: string[] = []
  for (const arg of args) {
    const previous = joined.at(-1) ?? ''
    const isValue = previous.startsWith('--') && flags[previous.slice(2)]?.type === 'string'
    joined.push(isValue && /^-[^-]/.test(arg) ? `${joined.pop()}=${arg}` : arg)
  }
  return joined
}

export function parseCount(flag: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text)
  throw new UsageError(`${flag} must be a whole number from ${min} to ${max}, got "${text}"`)
}

export function parseModeFlag(text: string): Mode {
  return parseMode(text, (message) => new UsageError(`--${message}`))
}
