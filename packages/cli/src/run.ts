import type { Command, Terminal } from './command.ts'
import { level } from './level/command.ts'
import { create } from './new/command.ts'
import { printable } from './text.ts'

const COMMANDS = new Map<string, Command>([
  ['new', create],
  ['level', level],
])

/** Runs the command that the arguments name, and gives the exit code. */
export async function run(args: string[], { out, err }: Terminal): Promise<number> {
  const terminal: Terminal = { out: (line) => out(printable(line)), err: (line) => err(printable(line)) }
  try {
    await dispatch(args, terminal)
    return 0
  } catch (error) {
    terminal.err(`bitplay: ${(error as Error).message}`)
    return 1
  }
}

async function dispatch([name = '--help', ...args]: string[], terminal: Terminal): Promise<void> {
  if (asksForHelp(name)) return [...COMMANDS.values()].flatMap(({ help }) => help).forEach(terminal.out)
  const command = COMMANDS.get(name)
  if (!command) throw new Error(`there is no command "${name}"; try ${[...COMMANDS.keys()].join(', ')} or --help`)
  return args.some(asksForHelp) ? command.help.forEach(terminal.out) : command.run(args, terminal)
}

function asksForHelp(arg: string): boolean {
  return arg === '--help' || arg === '-h'
}
