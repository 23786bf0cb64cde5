import { parseArgs, type ParseArgsConfig } from 'node:util'

/** Splits a command's arguments into flags and the rest. A bad flag throws one sentence. */
export function parseFlags<Options extends ParseArgsConfig['options']>(
  command: string,
  args: string[],
  options: Options,
): ReturnType<typeof parseArgs<{ options: Options; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options, allowPositionals: true })
  } catch (cause) {
    // Node goes on for several sentences.
    throw new Error(`${(cause as Error).message.split(/\.\s/)[0]}; try bitplay ${command} --help`, { cause })
  }
}
