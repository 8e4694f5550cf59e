import { Tabs as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Option } from './Field.tsx';

interface Props<Value> {
  label: string;
  value: Value;
  tabs: readonly Option<Value>[];
  onChange: (value: Value) => void;
  /** The content of the open tab. */
  children: ReactNode;
}

export function Tabs<Value extends string>({ label, value, tabs, onChange, children }: Props<Value>) {
  return (
    <Primitive.Root className="tabs" value={value} onValueChange={(next) => onChange(next as Value)}>
      <Primitive.List className="tab-list" aria-label={label}>
        {tabs.map((tab) => (
          <Primitive.Trigger key={tab.value} value={tab.value} disabled={tab.disabled}>
            {tab.label}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      <Primitive.Content className="tab-content" value={value}>
        {children}
      </Primitive.Content>
    </Primitive.Root>
  );
}
