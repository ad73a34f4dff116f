/* Backpropagation with momentum, row by row. network.h compiles this for each vector level.
 *
 * `by_unit` says that units are in the lanes, not networks. It is a constant once inlined.
 */
#define Link AT_LEVEL(Link)
#define Pass AT_LEVEL(Pass)
#define spread AT_LEVEL(spread)
#define sigmoid AT_LEVEL(sigmoid)
#define move AT_LEVEL(move)
#define activate_blocks AT_LEVEL(activate_blocks)
#define activate AT_LEVEL(activate)
#define output_deltas AT_LEVEL(output_deltas)
#define propagate_back AT_LEVEL(propagate_back)
#define sweep AT_LEVEL(sweep)
#define learn_rows AT_LEVEL(learn_rows)
#define score_rows AT_LEVEL(score_rows)

typedef struct {
    Lanes weight, step;
} Link;

/* How to feed a layer. If it `moves`, each weight first takes its step for the earlier inputs,
 * which saves loading it twice. */
typedef struct {
    const double *inputs, *earlier_inputs;
    Lanes momentum;
    int moves, linear, by_unit;
} Pass;

/* Item `index` of a list that each network has, in every lane of that network. */
LANE_FUNCTION Lanes spread(const double *items, ptrdiff_t index, int by_unit) {
    return by_unit ? splat(items[index]) : ((const Lanes *)items)[index];
}

LANE_FUNCTION Lanes sigmoid(Lanes sum) {
    Lanes value = 1.0 / (1.0 + lanes_exp(-sum));
    return choose(sum < -45.0, splat(0), choose(sum > 45.0, splat(1), value));
}

/* Take a step, and return the new weight. */
LANE_FUNCTION Lanes move(Link *link, Lanes push, Lanes momentum) {
    Lanes step = push + momentum * link->step;
    Lanes weight = link->weight + step;
    link->step = step;
    link->weight = weight;
    return weight;
}

/* Set the values of `count` blocks, at most 4, whose sums can overlap in the processor. */
LANE_FUNCTION void activate_blocks(Layer layer, ptrdiff_t first, int count, Pass pass) {
    const ptrdiff_t links_per_block = 1 + layer.sources;
    Link *links = (Link *)layer.links + first * links_per_block;
    Lanes sums[4], gains[4];
    for (int block = 0; block < count; block++) {
        Link *bias = links + block * links_per_block;
        gains[block] = ((Lanes *)layer.gains)[first + block];
        sums[block] = pass.moves ? move(bias, gains[block], pass.momentum) : bias->weight;
    }
    for (ptrdiff_t source = 0; source < layer.sources; source++) {
        Lanes input = spread(pass.inputs, source, pass.by_unit);
        Lanes earlier = pass.moves ? spread(pass.earlier_inputs, source, pass.by_unit) : input;
        for (int block = 0; block < count; block++) {
            Link *link = links + block * links_per_block + 1 + source;
            Lanes push = gains[block] * earlier;
            sums[block] += input * (pass.moves ? move(link, push, pass.momentum) : link->weight);
        }
    }
    for (int block = 0; block < count; block++) {
        ((Lanes *)layer.values)[first + block] = pass.linear ? sums[block] : sigmoid(sums[block]);
    }
}

LANE_FUNCTION void activate(Layer layer, Pass pass) {
    ptrdiff_t first = 0;
    for (; first + 4 <= layer.blocks; first += 4) activate_blocks(layer, first, 4, pass);
    if (layer.blocks & 2) activate_blocks(layer, first, 2, pass);
    if (layer.blocks & 1) activate_blocks(layer, layer.blocks - 1, 1, pass);
}

/* Set the deltas and gains of the output layer, and return the sum of its squared errors. */
LANE_FUNCTION Lanes output_deltas(const Networks *networks, Layer layer, Lanes target, Lanes rate,
                                  int by_unit) {
    static const double LANE_NUMBERS[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    Lanes unit_numbers = by_unit ? *(const Lanes *)LANE_NUMBERS : splat(0);
    Lanes squares = splat(0);
    for (ptrdiff_t block = 0; block < layer.blocks; block++) {
        Lanes value = ((Lanes *)layer.values)[block], error, delta;
        if (networks->numeric_class) {
            Lanes scale = spread(networks->class_scales, 0, by_unit);
            Lanes prediction = value * scale + spread(networks->class_centres, 0, by_unit);
            delta = error = (target - prediction) / choose(scale == 0.0, splat(1), scale);
        } else {
            error = choose(unit_numbers == target, splat(1), splat(0)) - value;
            delta = error * (value * (1.0 - value));
        }
        ((Lanes *)layer.deltas)[block] = delta;
        ((Lanes *)layer.gains)[block] = rate * delta;

        Lanes square = error * error;
        ptrdiff_t units_in_block = by_unit ? layer.units - block * LANES : 1;
        for (ptrdiff_t unit = 0; unit < units_in_block && unit < LANES; unit++) {
            squares += spread((const double *)&square, unit, by_unit);
        }
        unit_numbers += by_unit ? LANES : 1.0;
    }
    return squares;
}

/* Set the deltas and gains of the layer below from this layer's weights, and then move those. */
LANE_FUNCTION void propagate_back(Layer layer, Layer below, Lanes rate, Lanes momentum,
                                  int by_unit) {
    Link *links = (Link *)layer.links;
    ptrdiff_t links_per_block = 1 + layer.sources;
    for (ptrdiff_t block = 0; block < below.blocks; block++) {
        Link *link = by_unit ? (Link *)layer.mirror + block * layer.units : links + 1 + block;
        Lanes value = ((Lanes *)below.values)[block], error = splat(0);
        for (ptrdiff_t unit = 0; unit < layer.units; unit++) {
            Link *outgoing = link + unit * (by_unit ? 1 : links_per_block);
            error += spread(layer.deltas, unit, by_unit) * outgoing->weight;
            move(outgoing, spread(layer.gains, unit, by_unit) * value, momentum);
        }
        Lanes delta = error * (value * (1.0 - value));
        ((Lanes *)below.deltas)[block] = delta;
        ((Lanes *)below.gains)[block] = rate * delta;
    }
    for (ptrdiff_t block = 0; block < layer.blocks; block++) {
        Link *link = links + block * links_per_block;
        Lanes gain = ((Lanes *)layer.gains)[block];
        move(link++, gain, momentum);
        /* With units in lanes, it was only the mirror that moved above. */
        for (ptrdiff_t source = 0; by_unit && source < layer.sources; source++) {
            move(link++, gain * splat(below.values[source]), momentum);
        }
    }
}

LANE_FUNCTION void sweep(const Networks *shared, const double *row, ptrdiff_t count, int learn,
                         int by_unit) {
    /* Copies, since for all the compiler knows a store to a vector could change the originals. */
    const Networks networks = *shared;
    const Layer *layers = networks.layers;
    const ptrdiff_t last = networks.depth - 1;
    const Layer first = layers[0], output = layers[last];
    const ptrdiff_t linear_layer = networks.numeric_class ? last : -1;
    const ptrdiff_t row_size = (first.sources + 2) * (by_unit ? 1 : LANES);
    const Lanes momentum = spread(networks.momenta, 0, by_unit);
    Lanes loss = spread(networks.losses, 0, by_unit);

    for (ptrdiff_t done = 0; done < count; done++, row += row_size) {
        Lanes target = spread(row, first.sources, by_unit);
        Lanes weight = spread(row, first.sources + 1, by_unit);
        Lanes rate = (spread(networks.rates, 0, by_unit) * weight) /
                     spread(networks.rate_divisors, 0, by_unit);
        Pass pass = {.inputs = row, .linear = linear_layer == 0, .by_unit = by_unit};
        if (done == 0 || !learn) activate(first, pass);
        for (ptrdiff_t layer = 1; layer <= last; layer++) {
            const double *below = layers[layer - 1].values;
            activate(layers[layer],
                     (Pass){.inputs = below, .linear = layer == linear_layer, .by_unit = by_unit});
        }
        Lanes squares = output_deltas(&networks, output, target, rate, by_unit);
        loss += (squares / (double)output.units) * weight;
        if (!learn) continue;
        for (ptrdiff_t layer = last; layer > 0; layer--) {
            propagate_back(layers[layer], layers[layer - 1], rate, momentum, by_unit);
        }
        pass.moves = 1;
        pass.momentum = momentum;
        pass.earlier_inputs = row;
        pass.inputs = done + 1 < count ? row + row_size : row;
        activate(first, pass);
    }
    memcpy(networks.losses, &loss, by_unit ? sizeof(double) : sizeof loss);
}

LANE_TARGET static void learn_rows(const Networks *networks, const double *rows, ptrdiff_t count) {
    if (networks->units_in_lanes) {
        sweep(networks, rows, count, 1, 1);
    } else {
        sweep(networks, rows, count, 1, 0);
    }
}

LANE_TARGET static void score_rows(const Networks *networks, const double *rows, ptrdiff_t count) {
    sweep(networks, rows, count, 0, networks->units_in_lanes);
}
