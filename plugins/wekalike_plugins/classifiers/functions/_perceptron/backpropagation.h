/* Backpropagation with momentum, row by row. network.h compiles this for each vector level. */
#define Pass AT_LEVEL(Pass)
#define spread AT_LEVEL(spread)
#define block_of AT_LEVEL(block_of)
#define link_of AT_LEVEL(link_of)
#define sigmoid AT_LEVEL(sigmoid)
#define move AT_LEVEL(move)
#define activate_blocks AT_LEVEL(activate_blocks)
#define activate AT_LEVEL(activate)
#define output_deltas AT_LEVEL(output_deltas)
#define propagate_back AT_LEVEL(propagate_back)
#define sweep AT_LEVEL(sweep)
#define learn_rows AT_LEVEL(learn_rows)
#define score_rows AT_LEVEL(score_rows)

/* How to feed a layer. If it `moves`, each weight first takes its step for the earlier inputs,
 * which saves loading it twice. */
typedef struct {
    const double *inputs, *earlier_inputs;
    Lanes momentum;
    int moves, linear;
} Pass;

/* The part's vector of a block. */
LANE_FUNCTION Lanes *block_of(const double *blocks, ptrdiff_t block, Part part) {
    return (Lanes *)blocks + block * part.of + part.number;
}

/* The part's weights of a link. Their last steps lie `part.of` vectors further on. */
LANE_FUNCTION Lanes *link_of(double *links, ptrdiff_t link, Part part) {
    return block_of(links, 2 * link, part);
}

/* Item `index` of a list that each network has, in every lane of that network. */
LANE_FUNCTION Lanes spread(const double *items, ptrdiff_t index, Part part) {
    return part.by_unit ? splat(items[index]) : *block_of(items, index, part);
}

/* Exactly 0 or 1 beyond 45 in size. Neither comparison waits for the exponential. */
LANE_FUNCTION Lanes sigmoid(Lanes sum) {
    Lanes decay = choose((sum < -45.0) | (sum > 45.0), splat(0), lanes_exp(-sum));
    return choose(sum < -45.0, splat(0), splat(1)) / (1.0 + decay);
}

/* Take a step, and return the new weight. */
LANE_FUNCTION Lanes move(Lanes *link, Lanes push, Lanes momentum, Part part) {
    Lanes step = push + momentum * link[part.of];
    Lanes weight = link[0] + step;
    link[part.of] = step;
    link[0] = weight;
    return weight;
}

/* Set the values of `count` blocks, at most 5, whose sums can overlap in the processor. */
LANE_FUNCTION void activate_blocks(Layer layer, ptrdiff_t first, int count, Pass pass, Part part) {
    const ptrdiff_t links_per_block = 1 + layer.sources;
    Lanes sums[5], gains[5];
    for (int block = 0; block < count; block++) {
        Lanes *bias = link_of(layer.links, (first + block) * links_per_block, part);
        gains[block] = *block_of(layer.gains, first + block, part);
        sums[block] = pass.moves ? move(bias, gains[block], pass.momentum, part) : *bias;
    }
    for (ptrdiff_t source = 0; source < layer.sources; source++) {
        Lanes input = spread(pass.inputs, source, part);
        Lanes earlier = pass.moves ? spread(pass.earlier_inputs, source, part) : input;
        for (int block = 0; block < count; block++) {
            Lanes *link = link_of(layer.links, (first + block) * links_per_block + 1 + source, part);
            Lanes push = gains[block] * earlier;
            sums[block] += input * (pass.moves ? move(link, push, pass.momentum, part) : *link);
        }
    }
#pragma GCC unroll 5
    for (int block = 0; block < count; block++) {
        Lanes value = pass.linear ? sums[block] : sigmoid(sums[block]);
        *block_of(layer.values, first + block, part) = value;
    }
}

LANE_FUNCTION void activate(Layer layer, Pass pass, Part part) {
    ptrdiff_t first = 0;
    for (; layer.blocks - first > 5; first += 4) activate_blocks(layer, first, 4, pass, part);
    switch (layer.blocks - first) {
    case 5: activate_blocks(layer, first, 5, pass, part); break;
    case 4: activate_blocks(layer, first, 4, pass, part); break;
    case 3: activate_blocks(layer, first, 3, pass, part); break;
    case 2: activate_blocks(layer, first, 2, pass, part); break;
    default: activate_blocks(layer, first, 1, pass, part);
    }
}

/* Set the deltas and gains of the output layer, and return the sum of its squared errors. */
LANE_FUNCTION Lanes output_deltas(const Networks *networks, Layer layer, Lanes target, Lanes rate,
                                  Part part) {
    static const double LANE_NUMBERS[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    Lanes unit_numbers = part.by_unit ? *(const Lanes *)LANE_NUMBERS : splat(0);
    Lanes squares = splat(0);
    for (ptrdiff_t block = 0; block < layer.blocks; block++) {
        Lanes value = *block_of(layer.values, block, part), error, delta;
        if (networks->numeric_class) {
            Lanes scale = spread(networks->class_scales, 0, part);
            Lanes prediction = value * scale + spread(networks->class_centres, 0, part);
            delta = error = (target - prediction) / choose(scale == 0.0, splat(1), scale);
        } else {
            error = choose(unit_numbers == target, splat(1), splat(0)) - value;
            delta = error * (value * (1.0 - value));
        }
        *block_of(layer.deltas, block, part) = delta;
        *block_of(layer.gains, block, part) = rate * delta;

        Lanes square = error * error;
        if (!part.by_unit) squares += square;
        ptrdiff_t units_in_block = part.by_unit ? layer.units - block * LANES : 0;
        for (ptrdiff_t unit = 0; unit < units_in_block && unit < LANES; unit++) {
            squares += spread((const double *)&square, unit, part);
        }
        unit_numbers += part.by_unit ? LANES : 1.0;
    }
    return squares;
}

/* Set the deltas and gains of the layer below from this layer's weights, and then move those. */
LANE_FUNCTION void propagate_back(Layer layer, Layer below, Lanes rate, Lanes momentum, Part part) {
    ptrdiff_t links_per_block = 1 + layer.sources;
    for (ptrdiff_t block = 0; block < below.blocks; block++) {
        Lanes value = *block_of(below.values, block, part), error = splat(0);
        for (ptrdiff_t unit = 0; unit < layer.units; unit++) {
            Lanes *link = part.by_unit
                              ? link_of(layer.mirror, block * layer.units + unit, part)
                              : link_of(layer.links, unit * links_per_block + 1 + block, part);
            error += spread(layer.deltas, unit, part) * *link;
            move(link, spread(layer.gains, unit, part) * value, momentum, part);
        }
        Lanes delta = error * (value * (1.0 - value));
        *block_of(below.deltas, block, part) = delta;
        *block_of(below.gains, block, part) = rate * delta;
    }
    for (ptrdiff_t block = 0; block < layer.blocks; block++) {
        Lanes gain = *block_of(layer.gains, block, part);
        move(link_of(layer.links, block * links_per_block, part), gain, momentum, part);
        /* With units in lanes, it was only the mirror that moved above. */
        for (ptrdiff_t source = 0; part.by_unit && source < layer.sources; source++) {
            Lanes *link = link_of(layer.links, block * links_per_block + 1 + source, part);
            move(link, gain * splat(below.values[source]), momentum, part);
        }
    }
}

#define EACH_PART for (Part part = {0, parts, by_unit}; part.number < parts; part.number++)

/* The parts take turns at each stage, so that one works while another waits for its sigmoids.
 * `learn`, `by_unit` and `parts` are constants once inlined. */
LANE_FUNCTION void sweep(const Networks *shared, const double *row, ptrdiff_t count, int learn,
                         int by_unit, int parts) {
    /* Copies, since for all the compiler knows a store to a vector could change the originals. */
    const Networks networks = *shared;
    const Layer *layers = networks.layers;
    const ptrdiff_t last = networks.depth - 1;
    const Layer first = layers[0], output = layers[last];
    const ptrdiff_t linear_layer = networks.numeric_class ? last : -1;
    const ptrdiff_t row_size = (first.sources + 2) * (by_unit ? 1 : LANES * parts);

    for (ptrdiff_t done = 0; done < count; done++, row += row_size) {
        Pass pass = {.inputs = row, .linear = linear_layer == 0};
        if (done == 0 || !learn) EACH_PART activate(first, pass, part);
        for (ptrdiff_t layer = 1; layer <= last; layer++) {
            Pass upwards = {.inputs = layers[layer - 1].values, .linear = layer == linear_layer};
            EACH_PART activate(layers[layer], upwards, part);
        }
        EACH_PART {
            Lanes target = spread(row, first.sources, part);
            Lanes weight = spread(row, first.sources + 1, part);
            Lanes momentum = spread(networks.momenta, 0, part);
            Lanes rate = (spread(networks.rates, 0, part) * weight) /
                         spread(networks.rate_divisors, 0, part);
            Lanes squares = output_deltas(&networks, output, target, rate, part);
            *block_of(networks.losses, 0, part) += (squares / (double)output.units) * weight;
            for (ptrdiff_t layer = last; learn && layer > 0; layer--) {
                propagate_back(layers[layer], layers[layer - 1], rate, momentum, part);
            }
        }
        if (!learn) continue;
        pass.moves = 1;
        pass.earlier_inputs = row;
        pass.inputs = done + 1 < count ? row + row_size : row;
        EACH_PART {
            pass.momentum = spread(networks.momenta, 0, part);
            activate(first, pass, part);
        }
    }
}

LANE_TARGET static void learn_rows(const Networks *networks, const double *rows, ptrdiff_t count) {
    if (networks->units_in_lanes) {
        sweep(networks, rows, count, 1, 1, 1);
    } else if (networks->parts == 1) {
        sweep(networks, rows, count, 1, 0, 1);
    } else {
        sweep(networks, rows, count, 1, 0, 2);
    }
}

LANE_TARGET static void score_rows(const Networks *networks, const double *rows, ptrdiff_t count) {
    sweep(networks, rows, count, 0, networks->units_in_lanes, networks->parts);
}
