import FFT from 'fft.js';
import { cos, sin } from './math.ts';

/** Fourier transforms of real values on a periodic grid. A spectrum is real and imaginary parts in turn. */
export class Spectral {
  readonly size: number;
  /** The Nyquist mode counts as zero, since a real grid cannot hold its odd derivatives. */
  readonly wavenumbers: Float64Array;
  private readonly fft: FFT;
  private readonly scratch: Float64Array;
  private readonly derived: Float64Array;

  constructor(size: number, length: number) {
    this.size = size;
    this.fft = new FFT(size);
    // The library fills its table with Math.cos and Math.sin, which differ between engines.
    for (let i = 0; i < 2 * size; i += 2) {
      this.fft.table[i] = cos((Math.PI * i) / size);
      this.fft.table[i + 1] = -sin((Math.PI * i) / size);
    }
    this.wavenumbers = Float64Array.from({ length: size }, (_, i) =>
      i === size / 2 ? 0 : (2 * Math.PI * (i < size / 2 ? i : i - size)) / length,
    );
    this.scratch = new Float64Array(2 * size);
    this.derived = new Float64Array(2 * size);
  }

  forward(values: Float64Array, spectrum: Float64Array): void {
    this.fft.realTransform(spectrum, values);
    this.fft.completeSpectrum(spectrum);
    spectrum[this.size] = spectrum[this.size + 1] = 0;
  }

  inverse(spectrum: Float64Array, values: Float64Array): void {
    this.fft.inverseTransform(this.scratch, spectrum);
    for (let i = 0; i < this.size; i++) values[i] = this.scratch[2 * i];
  }

  /** Multiplies a spectrum by ik, which differentiates it once. */
  differentiate(spectrum: Float64Array): void {
    for (let i = 0; i < this.size; i++) {
      const real = spectrum[2 * i];
      spectrum[2 * i] = -this.wavenumbers[i] * spectrum[2 * i + 1];
      spectrum[2 * i + 1] = this.wavenumbers[i] * real;
    }
  }

  /** The values and their derivatives up to the order. */
  derivatives(spectrum: Float64Array, order: number): Float64Array[] {
    this.derived.set(spectrum);
    return Array.from({ length: order + 1 }, () => {
      const values = new Float64Array(this.size);
      this.inverse(this.derived, values);
      this.differentiate(this.derived);
      return values;
    });
  }
}
