/**
 * @param {Study} _study
 * @returns {Coaching}
 */
export const useCoach = (_study) => ({});
