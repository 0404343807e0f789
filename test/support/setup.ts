import { afterAll } from 'vitest';
import { removeFolders } from './repositories';

afterAll(removeFolders);
