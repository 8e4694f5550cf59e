import { Component, type ReactNode } from 'react';
import { Button } from '../kit/Button.tsx';
import { Notice } from '../kit/Notice.tsx';

interface Props {
  /** The children get another try when this changes. */
  resetKey: unknown;
  children: ReactNode;
}

export class ErrorBoundary extends Component<Props, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { message: error instanceof Error ? error.message : String(error) };
  }

  override componentDidUpdate(previous: Props) {
    if (previous.resetKey !== this.props.resetKey && this.state.message !== undefined)
      this.setState({ message: undefined });
  }

  override render() {
    if (this.state.message === undefined) return this.props.children;
    return (
      <Notice tone="bad" action={<Button onClick={() => location.reload()}>Reload</Button>}>
        This view could not be shown: {this.state.message}
      </Notice>
    );
  }
}
