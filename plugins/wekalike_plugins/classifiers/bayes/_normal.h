/* The standard normal distribution function, to WEKA's last bit.
 *
 * The rational approximations of erf and erfc are those of Stephen Moshier's Cephes library.
 * Coefficients run from the highest power down.
 */
#ifndef WEKALIKE_NORMAL_H
#define WEKALIKE_NORMAL_H

#include "exp.h"

#define NORMAL_SQRT_HALF 7.07106781186547524401E-1
#define NORMAL_LARGEST_LOG 7.09782712893383996732E2

static const double ERF_NUMERATOR[] = {
    9.60497373987051638749E0, 9.00260197203842689217E1, 2.23200534594684319226E3,
    7.00332514112805075473E3, 5.55923013010394962768E4,
};
static const double ERF_DENOMINATOR[] = {
    1.0, 3.35617141647503099647E1, 5.21357949780152682795E2,
    4.59432382970980127987E3, 2.26290000613890926246E4, 4.92673942608635921086E4,
};
static const double NEAR_TAIL_NUMERATOR[] = {
    2.46196981473530512524E-10, 5.64189564831068821977E-1, 7.46321056442269912687E0,
    4.86371970985681366614E1, 1.96520832956077098242E2, 5.26445194995477358631E2,
    9.34528527171957607540E2, 1.02755188689515710272E3, 5.57535335369399327526E2,
};
static const double NEAR_TAIL_DENOMINATOR[] = {
    1.0, 1.32281951154744992508E1, 8.67072140885989742329E1,
    3.54937778887819891062E2, 9.75708501743205489753E2, 1.82390916687909736289E3,
    2.24633760818710981792E3, 1.65666309194161350182E3, 5.57535340817727675546E2,
};
static const double FAR_TAIL_NUMERATOR[] = {
    5.64189583547755073984E-1, 1.27536670759978104416E0, 5.01905042251180477414E0,
    6.16021097993053585195E0, 7.40974269950448939160E0, 2.97886665372100240670E0,
};
static const double FAR_TAIL_DENOMINATOR[] = {
    1.0, 2.26052863220117276590E0, 9.39603524938001434673E0, 1.20489539808096656605E1,
    1.70814450747565897222E1, 9.60896809063285878198E0, 3.36907645100081516050E0,
};

static inline double horner(const double *coefficients, size_t count, double x) {
    double sum = coefficients[0];
    for (size_t place = 1; place < count; place++) sum = sum * x + coefficients[place];
    return sum;
}

#define POLYNOMIAL(coefficients, x) horner(coefficients, sizeof coefficients / sizeof(double), x)

/* For |x| < 1. */
static inline double central_erf(double x) {
    return x * POLYNOMIAL(ERF_NUMERATOR, x * x) / POLYNOMIAL(ERF_DENOMINATOR, x * x);
}

/* For x >= 0. */
static inline double upper_erfc(double x) {
    if (x < 1) return 1 - central_erf(x);
    if (x * x > NORMAL_LARGEST_LOG) return 0;
    double decay = java_exp(-x * x);
    if (x < 8) {
        return decay * POLYNOMIAL(NEAR_TAIL_NUMERATOR, x) / POLYNOMIAL(NEAR_TAIL_DENOMINATOR, x);
    }
    return decay * POLYNOMIAL(FAR_TAIL_NUMERATOR, x) / POLYNOMIAL(FAR_TAIL_DENOMINATOR, x);
}

static inline double normal_cdf(double z) {
    double x = z * NORMAL_SQRT_HALF;
    if (fabs(x) < NORMAL_SQRT_HALF) return 0.5 + 0.5 * central_erf(x);
    double tail = 0.5 * upper_erfc(fabs(x));
    return x > 0 ? 1 - tail : tail;
}

#endif
