import { type Command, Option } from 'commander';
import { decodeLink } from '../engine/link/codec.ts';
import type { Link } from '../engine/link/types.ts';
import { kebabCase, SETTING_NAMES, type SettingName, specOf } from '../engine/settings/schema.ts';
import type { SettingsInput } from '../engine/settings/types.ts';
import { flag, readValue } from '../engine/settings/values.ts';

/** The parsed options of a command. */
export type Options = Record<string, unknown>;

/** Adds an option for each setting. Its value is checked as it is read. */
export function addSettingOptions(command: Command, names: SettingName[] = SETTING_NAMES): Command {
  for (const name of names) {
    const { help, type } = specOf(name);
    const key = kebabCase(name);
    if (type === flag) {
      command.option(`--${key}`, help).option(`--no-${key}`, `The opposite of --${key}.`);
      continue;
    }
    const option = new Option(`--${key} <value>`, `${help} It must be ${type.expected}.`);
    command.addOption(
      option.argParser((text, earlier: unknown) => {
        const value = readValue(`--${key}`, type, text);
        return name === 'range' ? { ...(earlier as object), ...(value as object) } : value;
      }),
    );
  }
  return command;
}

/** The settings among a command's options. */
export function givenSettings(options: Options, names: SettingName[] = SETTING_NAMES): SettingsInput {
  return Object.fromEntries(names.filter((name) => name in options).map((name) => [name, options[name]]));
}

export function linkArgument(address: string | undefined): Link {
  return address === undefined ? { view: 'explore', settings: {} } : decodeLink(address);
}
