<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
<name>FitScope</name>
<message>
<source>Mean</source>
<translation>均值</translation>
</message>
<message>
<source>Commonest class</source>
<translation>最常见类别</translation>
</message>
<message>
<source>Linear model</source>
<translation>线性模型</translation>
</message>
<message>
<source>Last value</source>
<translation>上一个值</translation>
</message>
<message>
<source>Last season</source>
<translation>上一周期</translation>
</message>
<message>
<source>Train the model first.</source>
<translation>请先训练模型。</translation>
</message>
<message>
<source>The log drifts, so the score holds for {n:row|rows} after the training rows. Refit on all rows to predict the next ones.</source>
<translation>记录存在漂移，因此该指标适用于训练行之后的 {n:,} 行。要预测接下来的行，请用所有行重新拟合。</translation>
</message>
<message>
<source>The log drifts, so the score holds for the next {n:row|rows}. Later errors may be larger.</source>
<translation>记录存在漂移，因此该指标适用于接下来的 {n:,} 行。更晚的误差可能更大。</translation>
</message>
<message>
<source>The model never predicts {names}.</source>
<translation>模型从不预测{names}。</translation>
</message>
<message>
<source>A baseline does better on rows that were not trained on. {name}: {measure} {theirs}, against this model's {own}.</source>
<translation>在未参与训练的行上，基线表现更好。{name}：{measure} 为 {theirs}，而此模型为 {own}。</translation>
</message>
<message>
<source>The number of folds</source>
<translation>折数</translation>
</message>
<message>
<source>There are too few rows to cross-validate.</source>
<translation>行数太少，无法交叉验证。</translation>
</message>
<message>
<source>Training diverged in one of the folds. Try a smaller rate.</source>
<translation>训练在其中一折发散了。请尝试更小的学习率。</translation>
</message>
<message>
<source>Cross-validation repeats the training, so train the model first.</source>
<translation>交叉验证会重复训练过程，请先训练模型。</translation>
</message>
<message>
<source>Training afresh does clearly better than the present weights, so a cross-validated score would flatter them. Reset and train again first.</source>
<translation>重新训练的结果明显好于当前权重，交叉验证得分会高估它们。请先重置并重新训练。</translation>
</message>
<message>
<source>The learning rate is too high: at {rate}, the loss blew up instead of falling.</source>
<translation>学习率过大：取 {rate} 时，损失不降反而暴涨。</translation>
</message>
<message>
<source>The training {measure} is {now}, and a trial of this change reached {then}.</source>
<translation>训练集 {measure} 为 {now}，而按此改动试训达到了 {then}。</translation>
</message>
<message>
<source>Optimisation has failed: the training {measure} is {now}, where the linear model reaches {then}.</source>
<translation>优化失败：训练集 {measure} 为 {now}，而线性模型能达到 {then}。</translation>
</message>
<message>
<source>Optimisation has failed: the training {measure} is {now}, where run {run} reached {then} with a network that is no larger.</source>
<translation>优化失败：训练集 {measure} 为 {now}，而实验 {run} 中同样大或更小的网络达到了 {then}。</translation>
</message>
<message>
<source>Optimisation has failed: the training {measure} is {now}, where the same network reached {then} in a trial with other settings.</source>
<translation>优化失败：训练集 {measure} 为 {now}，而同一网络换用其他设置试训，达到了 {then}。</translation>
</message>
<message>
<source>Train as in the trial</source>
<translation>按试训的设置训练</translation>
</message>
<message>
<source>Optimisation has failed: the training {measure} is {now}, where other values of the same parameters reach {then}.</source>
<translation>优化失败：训练集 {measure} 为 {now}，而这些参数取其他值可达 {then}。</translation>
</message>
<message>
<source>Go to the best fit</source>
<translation>回到最佳拟合</translation>
</message>
<message>
<source>Model bias: this formula misses a pattern.</source>
<translation>模型偏差：这个公式漏掉了某种规律。</translation>
</message>
<message>
<source>Try a network</source>
<translation>试试网络</translation>
</message>
<message>
<source>Overfitting: the {measure} is {now} on training rows but {then} on held-out rows, so the model is learning the noise.</source>
<translation>过拟合：{measure} 在训练集上为 {now}，在验证集上却为 {then}，模型正在学习噪声。</translation>
</message>
<message>
<source>The held-out rows differ from the training rows: the {measure} goes from {now} to {then}. Predicting from the most similar training rows fails there too.</source>
<translation>验证集与训练集分布不同：{measure} 从 {now} 变为 {then}。用最相似的训练行来预测，同样不准。</translation>
</message>
<message>
<source>See the errors</source>
<translation>查看误差</translation>
</message>
<message>
<source>Compare a random split</source>
<translation>对比随机划分</translation>
</message>
<message>
<source>Its training {measure} is {now}, and the noise allows {then} or better.</source>
<translation>训练集 {measure} 为 {now}，而按噪声水平至少可达 {then}。</translation>
</message>
<message>
<source>accuracy</source>
<translation>准确率</translation>
</message>
<message>
<source>log loss</source>
<translation>对数损失</translation>
</message>
<message>
<source>In {names}, missing values seem to be written as {codes}.</source>
<translation>{names} 中的缺失值似乎写成了 {codes}。</translation>
</message>
<message>
<source>Treat as missing</source>
<translation>视为缺失</translation>
</message>
<message>
<source>The values of {names} span several powers of ten, so the model can hardly tell the small ones apart.</source>
<translation>{names} 的值跨越了好几个数量级，模型很难区分其中较小的值。</translation>
</message>
<message>
<source>Use a log scale</source>
<translation>使用对数刻度</translation>
</message>
<message>
<source>“{target}” follows almost exactly from {names}. Unless that is known beforehand, it gives the answer away.</source>
<translation>由 {names} 几乎可以精确算出“{target}”。除非事先就能得知，否则等于泄露了答案。</translation>
</message>
<message>
<source>Leave out</source>
<translation>排除</translation>
</message>
<message>
<source>“{name}” is a category, so it has no range.</source>
<translation>“{name}”是类别，没有取值范围。</translation>
</message>
<message>
<source>The range of “{name}” runs backwards, from {low} to {high}.</source>
<translation>“{name}”的范围写反了：从 {low} 到 {high}。</translation>
</message>
<message>
<source>“{name}” has both a value and a range. Give one.</source>
<translation>“{name}”既有固定值又有范围。请只给出其一。</translation>
</message>
<message>
<source>The model has no “{name}”. Choose from {names}.</source>
<translation>模型中没有“{name}”。请从 {names} 中选择。</translation>
</message>
<message>
<source>“{text}” is not a category of “{name}”. Choose from {names}.</source>
<translation>“{text}”不是“{name}”的类别。请从 {names} 中选择。</translation>
</message>
<message>
<source>“{name}” needs a number within ±1e100.</source>
<translation>“{name}”需要一个 ±1e100 以内的数。</translation>
</message>
<message>
<source>The model predicts several things. Choose a target from {names}.</source>
<translation>模型有多个输出。请从 {names} 中选择一个目标。</translation>
</message>
<message>
<source>Probability of {name}</source>
<translation>{name} 的概率</translation>
</message>
<message>
<source>A probability lies between 0 and 1, as in 0.9 or 90%.</source>
<translation>概率介于 0 和 1 之间，例如 0.9 或 90%。</translation>
</message>
<message>
<source>Ask for one thing: a value, the highest output or the lowest.</source>
<translation>请只选一项：给定值、最大输出或最小输出。</translation>
</message>
<message>
<source>There is nothing to solve for. Leave an input that is a number free.</source>
<translation>没有可求解的量。请至少留一个数值输入不固定。</translation>
</message>
<message>
<source>At most {limit:,} inputs can be free. Set the others.</source>
<translation>最多可有 {limit:,} 个输入不固定。请固定其余的输入。</translation>
</message>
<message>
<source>The categories are too many to list, so they were chosen too.</source>
<translation>类别太多，无法逐一列出，因此也一并求解。</translation>
</message>
<message>
<source>Further from the training rows, the model goes to {value}.</source>
<translation>若允许远离训练行，模型可达 {value}。</translation>
</message>
<message>
<source>There is no solution for {groups}.</source>
<translation>{groups} 无解。</translation>
</message>
<message>
<source>The model is undefined everywhere within these limits.</source>
<translation>模型在此范围内处处无定义。</translation>
</message>
<message>
<source>No inputs within the limits give {value}. “{name}” goes from {low} to {high} there, but jumps over that value.</source>
<translation>范围内没有输入能得到 {value}。“{name}”在其中从 {low} 变到 {high}，但跳过了该值。</translation>
</message>
<message>
<source>No inputs within the limits give {value}. “{name}” only goes from {low} to {high} there.</source>
<translation>范围内没有输入能得到 {value}。“{name}”在其中只能取 {low} 到 {high}。</translation>
</message>
<message>
<source>The data is not scaled.</source>
<translation>数据没有标准化。</translation>
</message>
<message>
<source>Try scaled data</source>
<translation>试试标准化</translation>
</message>
<message>
<source>Try the usual start</source>
<translation>试试“适配数据”初始化</translation>
</message>
<message>
<source>Symmetry: the neurons of layer {layer} started alike, so they learn alike.</source>
<translation>对称：第 {layer} 层的神经元起点相同，所以学到的也相同。</translation>
</message>
<message>
<source>Vanishing gradients: the first layer began with {share} of the output's gradient.</source>
<translation>梯度消失：开始时，第一层的梯度只有输出处的 {share} 倍。</translation>
</message>
<message>
<source>Try ReLU, started by He's rule</source>
<translation>试试 ReLU 加 He 初始化</translation>
</message>
<message>
<source>Try fewer layers</source>
<translation>试试减少层数</translation>
</message>
<message>
<source>L2</source>
<translation>L2</translation>
</message>
<message>
<source>Dropout</source>
<translation>随机失活</translation>
</message>
<message>
<source>L1</source>
<translation>L1</translation>
</message>
<message>
<source>{name} is too strong at {value}.</source>
<translation>{name} 取 {value} 太强了。</translation>
</message>
<message>
<source>Try it at {value}</source>
<translation>试试改为 {value}</translation>
</message>
<message>
<source>Dead neurons: {count} of the {size} in layer {layer} no longer learn.</source>
<translation>神经元失活：第 {layer} 层的 {size} 个神经元中有 {count} 个不再学习。</translation>
</message>
<message>
<source>Try {activation}</source>
<translation>试试 {activation}</translation>
</message>
<message>
<source>The learning rate is too high.</source>
<translation>学习率太高。</translation>
</message>
<message>
<source>The learning rate is too low.</source>
<translation>学习率太低。</translation>
</message>
<message>
<source>Try {count:epoch|epochs}</source>
<translation>试试 {count:,} 轮</translation>
</message>
<message>
<source>Training ended too soon.</source>
<translation>训练结束得太早。</translation>
</message>
<message>
<source>Try {sizes} neurons</source>
<translation>试试 {sizes} 个神经元</translation>
</message>
<message>
<source>Model bias: the model is too simple.</source>
<translation>模型偏差：模型过于简单。</translation>
</message>
<message>
<source>Try the usual training</source>
<translation>试试常规设置</translation>
</message>
<message>
<source>Try a new start</source>
<translation>试试新的起点</translation>
</message>
<message>
<source>Try Bayesian regularisation</source>
<translation>试试贝叶斯正则化</translation>
</message>
<message>
<source>Try stopping early</source>
<translation>试试早停</translation>
</message>
<message>
<source>Try an L2 of {l2}</source>
<translation>试试 L2 取 {l2}</translation>
</message>
<message>
<source>Try a rate of {rate}</source>
<translation>试试学习率 {rate}</translation>
</message>
<message>
<source>Choose a setting to vary.</source>
<translation>请选择要变化的设置。</translation>
</message>
<message>
<source>This sweep has {count:run|runs}, and {trainings:,} trainings with their folds. The limits are {runs:,} and {most:,}. Try fewer values.</source>
<translation>这次扫描有 {count:,} 次实验，连同各折共需训练 {trainings:,} 次。上限分别是 {runs:,} 和 {most:,}。请减少取值。</translation>
</message>
<message>
<source>“{name}” is not a setting that a sweep can vary. Choose from {choices}.</source>
<translation>“{name}”不是扫描可以变化的设置。请从 {choices} 中选择。</translation>
</message>
<message>
<source>Give “{name}” some values.</source>
<translation>请为“{name}”给出一些取值。</translation>
</message>
<message>
<source>“{name}” cannot be “{value}”.</source>
<translation>“{name}”不能是“{value}”。</translation>
</message>
<message>
<source>“{text}” does not describe layers. Write them as 64:relu,32:tanh, or none.</source>
<translation>“{text}”不是有效的层描述。请写成 64:relu,32:tanh 或 none。</translation>
</message>
<message>
<source>The number of layers</source>
<translation>层数</translation>
</message>
<message>
<source>“{name}” has no effect on this model and optimiser.</source>
<translation>“{name}”对这个模型和优化器没有作用。</translation>
</message>
<message>
<source>Epochs</source>
<translation>轮次</translation>
</message>
<message>
<source>This sweep</source>
<translation>这次扫描</translation>
</message>
<message>
<source>Run {run} is the best: {measure} {score}.</source>
<translation>实验 {run} 最好：{measure} {score}。</translation>
</message>
<message>
<source>{n:other is|others are} too close to tell apart.</source>
<translation>另有 {n:,} 个与它难分高下。</translation>
</message>
<message>
<source>The best of {count:,} is partly lucky, so expect about {score}.</source>
<translation>{count:,} 个中的最好者有运气成分，实际预计约为 {score}。</translation>
</message>
<message>
<source>Training diverged: at a learning rate of {rate:g} each step overshot further than the last. Try a smaller rate, such as {smaller:g}.</source>
<translation>训练发散：学习率为 {rate:g} 时，每一步都比上一步冲得更远。请试试更小的学习率，如 {smaller:g}。</translation>
</message>
<message>
<source>The time must be above 0 and at most a day, and the seed at least 0.</source>
<translation>时间须大于 0 且不超过一天，随机种子不能小于 0。</translation>
</message>
<message>
<source>A model that forecasts keeps its own data options.</source>
<translation>用于预报的模型沿用它自己的数据选项。</translation>
</message>
<message>
<source>The number of steps</source>
<translation>步数</translation>
</message>
<message>
<source>A forecast is found for one column at a time.</source>
<translation>每次只能为一列寻找预报模型。</translation>
</message>
<message>
<source>Give either layers or a formula, not both.</source>
<translation>层与公式只能给出一种。</translation>
</message>
<message>
<source>A model that is trained further keeps its own layers and data options.</source>
<translation>继续训练的模型沿用它自己的各层和数据选项。</translation>
</message>
<message>
<source>Choose one way to hold rows out: a split, a group or a date.</source>
<translation>请只选一种留出方式：划分、分组或日期。</translation>
</message>
<message>
<source>Give either a loss by its name or a formula, not both.</source>
<translation>损失函数的名称和公式只能给出其一。</translation>
</message>
<message>
<source>Classes have no RMSE to stop at.</source>
<translation>分类任务没有 RMSE，不能以它作为停止条件。</translation>
</message>
<message>
<source>A model that is trained further keeps its weights.</source>
<translation>继续训练的模型会保留其权重。</translation>
</message>
<message>
<source>These options need either a function or a named curve.</source>
<translation>这些选项需要一个公式或一条命名曲线（二选一）。</translation>
</message>
<message>
<source>L1, dropout and the initialisation apply only to a network.</source>
<translation>L1、随机失活和初始化只适用于网络。</translation>
</message>
<message>
<source>Levenberg-Marquardt has no L1 and no dropout. Use the optimiser Adam.</source>
<translation>Levenberg-Marquardt 不支持 L1 和随机失活。请改用优化器 Adam。</translation>
</message>
<message>
<source>An option has a value that it cannot take. {cause}</source>
<translation>某个选项的取值无效。{cause}</translation>
</message>
<message>
<source>A part of the work ended early, perhaps for lack of memory.</source>
<translation>部分工作提前结束，可能是因为内存不足。</translation>
</message>
<message>
<source>“{name}” cannot be both given and varied.</source>
<translation>“{name}”不能既给定又变化。</translation>
</message>
<message>
<source>No run could be cross-validated. {cause}</source>
<translation>没有一次实验能完成交叉验证。{cause}</translation>
</message>
<message>
<source>Every run diverged. Try smaller rates.</source>
<translation>所有实验都发散了。请试试更小的学习率。</translation>
</message>
<message>
<source>Linear model with decay</source>
<translation>带权重衰减的线性模型</translation>
</message>
<message>
<source>{network} over ramps</source>
<translation>斜坡层之上的 {network}</translation>
</message>
<message>
<source>{network}</source>
<translation>{network}</translation>
</message>
<message>
<source>Compressing the best into one small network.</source>
<translation>正在把最好的几个压缩成一个小网络。</translation>
</message>
<message>
<source>{optimizer} on {rows:,} rows labelled by a blend of {n:model|models}, led by: {method}</source>
<translation>用 {optimizer} 在 {rows:,} 行上训练，这些行由 {n:,} 个模型的混合标注，其中为首的是：{method}</translation>
</message>
<message>
<source>{method}; boosted trees were {share:.0%} of the blend</source>
<translation>{method}；提升树占混合模型的 {share:.0%}</translation>
</message>
<message>
<source>Looking for the inputs that matter.</source>
<translation>正在寻找重要的输入。</translation>
</message>
<message>
<source>Trying: {model}.</source>
<translation>正在尝试：{model}。</translation>
</message>
<message>
<source>Trying boosted trees, for a network to learn from.</source>
<translation>正在尝试提升树，供网络学习。</translation>
</message>
<message>
<source>Trying formulas.</source>
<translation>正在尝试公式。</translation>
</message>
<message>
<source>Levenberg-Marquardt from many starts</source>
<translation>从多个起点出发的 Levenberg-Marquardt</translation>
</message>
<message>
<source>AdamW with a cosine decay from a rate of {rate:g}, weight decay {decay:g} and dropout {dropout:g}, stopped by cross-validation</source>
<translation>AdamW，学习率从 {rate:g} 起按余弦衰减，权重衰减 {decay:g}，dropout {dropout:g}，由交叉验证决定何时停止</translation>
</message>
<message>
<source>Least squares</source>
<translation>最小二乘</translation>
</message>
<message>
<source>Levenberg-Marquardt with Bayesian regularisation</source>
<translation>带贝叶斯正则化的 Levenberg-Marquardt</translation>
</message>
<message>
<source>{method}, then Adam on the chosen loss</source>
<translation>{method}，再用 Adam 降低所选的损失</translation>
</message>
<message>
<source>Power law</source>
<translation>幂律</translation>
</message>
<message>
<source>Polynomial</source>
<translation>多项式</translation>
</message>
<message>
<source>No model of this data has as few as {n:parameter|parameters}.</source>
<translation>这份数据没有少到只有 {n:,} 个参数的模型。</translation>
</message>
<message>
<source>The time for an automatic fit must be more than 0 seconds.</source>
<translation>自动拟合的时间必须大于 0 秒。</translation>
</message>
<message>
<source>The kind of model must be any, network or formula.</source>
<translation>模型的种类必须是 any、network 或 formula。</translation>
</message>
<message>
<source>A formula predicts one column of numbers.</source>
<translation>公式只能预测一个数值列。</translation>
</message>
<message>
<source>Looking at the data.</source>
<translation>正在查看数据。</translation>
</message>
<message>
<source>There was no time to fit anything, so the model is a constant.</source>
<translation>来不及做任何拟合，因此模型是一个常数。</translation>
</message>
<message>
<source>{verdict} Time ran out before the end.</source>
<translation>{verdict}时间已到，未能做完。</translation>
</message>
<message>
<source>The mean</source>
<translation>平均值</translation>
</message>
<message>
<source>{chosen} There are too few rows to check another.</source>
<translation>{chosen}行数太少，无法检验其他模型。</translation>
</message>
<message>
<source>On unseen rows it did no better than a constant, so these inputs may say little about the target.</source>
<translation>在未见过的行上，它并不比常数好，所以这些输入可能与目标关系不大。</translation>
</message>
<message>
<source>It leaves no error.</source>
<translation>它没有留下误差。</translation>
</message>
<message>
<source>It is as good as any network that was tried.</source>
<translation>它不逊于试过的任何网络。</translation>
</message>
<message>
<source>In cross-validation its error was {gain:.0%} below the linear model's.</source>
<translation>在交叉验证中，它的误差比线性模型低 {gain:.0%}。</translation>
</message>
<message>
<source>Runners-up: {names}.</source>
<translation>其次是：{names}。</translation>
</message>
<message>
<source>It uses {used:,} of the {inputs:,} inputs.</source>
<translation>它用到 {inputs:,} 个输入中的 {used:,} 个。</translation>
</message>
<message>
<source>Chose a formula ({name}): {formula}.</source>
<translation>选择了一个公式（{name}）：{formula}。</translation>
</message>
<message>
<source>Chose a network ({layers}) of {n:parameter|parameters}.</source>
<translation>选择了一个有 {n:,} 个参数的网络（{layers}）。</translation>
</message>
<message>
<source>Chose a straight line.</source>
<translation>选择了一条直线。</translation>
</message>
<message>
<source>Chose the linear model.</source>
<translation>选择了线性模型。</translation>
</message>
<message>
<source>On rows that were not trained on, a baseline does better. {name}: an error of {theirs}, against this model's {own}.</source>
<translation>在未参与训练的行上，基线更好。{name}：误差为 {theirs}，而此模型为 {own}。</translation>
</message>
<message>
<source>The held-out rows contradict cross-validation: the error on them is {own}, not {expected}.</source>
<translation>验证集与交叉验证不符：其上的误差是 {own}，而不是 {expected}。</translation>
</message>
<message>
<source>Forecasting {steps:step|steps} takes a series of at least {needed:,} values, and “{name}” has {length:,}.</source>
<translation>预报 {steps:,} 步需要序列至少有 {needed:,} 个值，而“{name}”只有 {length:,} 个。</translation>
</message>
<message>
<source>Backtesting linear models of {n:previous row|previous rows}.</source>
<translation>正在回测使用前 {n:,} 行的线性模型。</translation>
</message>
<message>
<source>A blend of {n:linear model|linear models}, by exponential smoothing and ridge regression, weighted by backtests</source>
<translation>{n:,} 个线性模型的混合，来自指数平滑和岭回归，按回测结果加权</translation>
</message>
<message>
<source>Linear model of {n:previous row|previous rows}</source>
<translation>使用前 {n:,} 行的线性模型</translation>
</message>
<message>
<source>{chosen}, on a log scale</source>
<translation>{chosen}，采用对数尺度</translation>
</message>
<message>
<source>{chosen}, on a log-like scale</source>
<translation>{chosen}，采用类对数尺度</translation>
</message>
<message>
<source>Chose a linear model of {n:previous row|previous rows}</source>
<translation>选择了使用前 {n:,} 行的线性模型</translation>
</message>
<message>
<source>{chosen}, with seasons of {n:,} and {long:,}</source>
<translation>{chosen}，周期为 {n:,} 和 {long:,}</translation>
</message>
<message>
<source>{chosen}, with a season of {n:,}</source>
<translation>{chosen}，周期为 {n:,}</translation>
</message>
<message>
<source>{chosen}. In backtests of {steps:step|steps}, its mean absolute error was {own}. {name}: {theirs}.</source>
<translation>{chosen}。在 {steps:,} 步的回测中，其平均绝对误差为 {own}。{name}：{theirs}。</translation>
</message>
<message>
<source>{problem}. See {name} --help.</source>
<translation>{problem}。参见 {name} --help。</translation>
</message>
<message>
<source>Give either a file to predict, or --row NAME=VALUE for each input.</source>
<translation>请给出要预测的文件，或用 --row NAME=VALUE 给出每个输入。</translation>
</message>
<message>
<source>{name} is not the file that the model learnt from.</source>
<translation>{name} 不是该模型训练时所用的文件。</translation>
</message>
<message>
<source>Keep {name} beside it, which holds the weights.</source>
<translation>请把存放权重的 {name} 放在它旁边。</translation>
</message>
<message>
<source>A model is saved as JSON, so {name} would be misnamed. End the name in .json.</source>
<translation>模型以 JSON 格式保存，{name} 这个文件名不合适。请以 .json 结尾。</translation>
</message>
<message>
<source>{parameters:parameter|parameters}, {updates:update|updates}</source>
<translation>{parameters:,} 个参数，{updates:,} 次更新</translation>
</message>
<message>
<source>“{text}” names no input. Write it as NAME=VALUE.</source>
<translation>“{text}”没有指明输入。请写成 NAME=VALUE。</translation>
</message>
<message>
<source>“{name}” is given twice.</source>
<translation>“{name}”给出了两次。</translation>
</message>
<message>
<source>“{text}” is not a range. Write it as 0:5, 0: or :5.</source>
<translation>“{text}”不是范围。请写成 0:5、0: 或 :5。</translation>
</message>
<message>
<source>Write --vary as SETTING=A,B, such as learning-rate=0.1,0.01.</source>
<translation>请把 --vary 写成 SETTING=A,B，例如 learning-rate=0.1,0.01。</translation>
</message>
<message>
<source>Give the new column a name.</source>
<translation>请给新列起一个名称。</translation>
</message>
<message>
<source>{table} already has a column named “{name}”.</source>
<translation>{table} 中已有名为“{name}”的列。</translation>
</message>
<message>
<source>This has no value on line {line}.</source>
<translation>它在第 {line} 行没有值。</translation>
</message>
<message>
<source>“{name}” holds text, not numbers.</source>
<translation>“{name}”是文本，不是数字。</translation>
</message>
<message>
<source>“{name}” is computed from the target, so it cannot be an input.</source>
<translation>“{name}”由目标列算出，不能作为输入。</translation>
</message>
<message>
<source>This choice of columns</source>
<translation>所选的这些列</translation>
</message>
<message>
<source>{table} has classes that the model does not know.</source>
<translation>{table} 中有模型未见过的类别。</translation>
</message>
<message>
<source>A column that is predicted cannot weigh its own rows.</source>
<translation>被预测的列不能用作自身各行的权重。</translation>
</message>
<message>
<source>Choose a column to predict.</source>
<translation>请选择要预测的列。</translation>
</message>
<message>
<source>There is no input to predict from. Choose a column, or predict from previous rows.</source>
<translation>没有可用于预测的输入。请选择一列，或用历史行来预测。</translation>
</message>
<message>
<source>Classification predicts one column at a time.</source>
<translation>分类每次只能预测一列。</translation>
</message>
<message>
<source>“{name}” cannot be both predicted and an input.</source>
<translation>“{name}”不能既是目标又是输入。</translation>
</message>
<message>
<source>“{name}” holds text, so it can be classified but not fitted as a number.</source>
<translation>“{name}”是文本，只能用于分类，不能当作数值拟合。</translation>
</message>
<message>
<source>{table} leaves {count:row|rows} to train on. Finding a function takes at least two.</source>
<translation>{table} 只剩 {count:,} 行可供训练。寻找函数至少需要两行。</translation>
</message>
<message>
<source>Left out for being a copy or having no date: {n:row|rows}.</source>
<translation>因重复或缺少日期而排除：{n:,} 行。</translation>
</message>
<message>
<source>Left out for having no target: {n:row|rows}.</source>
<translation>因缺少目标值而排除：{n:,} 行。</translation>
</message>
<message>
<source>Left out for having too few previous rows: {n:row|rows}.</source>
<translation>因历史行不足而排除：{n:,} 行。</translation>
</message>
<message>
<source>Left out, with an input missing: {n:row|rows} (line {lines}).</source>
<translation>因缺少输入而排除：{n:,} 行（第 {lines} 行）。</translation>
</message>
<message>
<source>Left out by you: {n:row|rows} (line {lines}).</source>
<translation>手动排除：{n:,} 行（第 {lines} 行）。</translation>
</message>
<message>
<source>Left out as far from all others: {n:row|rows} (line {lines}).</source>
<translation>因远离其他数据而未使用：{n:,} 行（第 {lines} 行）。</translation>
</message>
<message>
<source>Held out. {reason}.</source>
<translation>留出方式。{reason}。</translation>
</message>
<message>
<source>{n:row is|rows are} too few to hold any out: all train.</source>
<translation>只有 {n:,} 行，不足以留出验证集，全部用于训练。</translation>
</message>
<message>
<source>“{name}” has no values in the training rows.</source>
<translation>“{name}”在训练集中没有值。</translation>
</message>
<message>
<source>“{name}” has values beyond ±1e100. Use a larger unit.</source>
<translation>“{name}”中有超出 ±1e100 的值。请改用更大的单位。</translation>
</message>
<message>
<source>“{name}” has {count:,} different values. The limit for categories is {limit:,}.</source>
<translation>“{name}”有 {count:,} 种不同的值，而类别数的上限为 {limit:,}。</translation>
</message>
<message>
<source>“{name}” has {count:,} different values in {rows:,} rows: too few rows of each to learn them as classes.</source>
<translation>“{name}”在 {rows:,} 行中有 {count:,} 个不同的值：每个值的行数太少，无法作为类别来学习。</translation>
</message>
<message>
<source>“{name}” has only one class: nothing to learn.</source>
<translation>“{name}”只有一个类别，没有可学的内容。</translation>
</message>
<message>
<source>“{name}” is constant: nothing to learn.</source>
<translation>“{name}”是常数，没有可学的内容。</translation>
</message>
<message>
<source>“{name}” varies by less than 1e-100. Use a smaller unit.</source>
<translation>“{name}”的变化范围小于 1e-100。请改用更小的单位。</translation>
</message>
<message>
<source>Give each row either a weight or a standard deviation, not both.</source>
<translation>每一行只能给出权重或标准差中的一种。</translation>
</message>
<message>
<source>“{name}” must hold a number above zero for every row, and does not on line {lines}.</source>
<translation>“{name}”的每一行都必须是大于零的数，但第 {lines} 行不是。</translation>
</message>
<message>
<source>{table} has no column named “{name}”, which the model needs.</source>
<translation>{table} 中没有模型所需的“{name}”列。</translation>
</message>
<message>
<source>The column “{name}” of {table} holds another kind of value than the model was trained on, such as “{cell}”.</source>
<translation>{table} 的“{name}”列与训练时的数据类型不同，例如“{cell}”。</translation>
</message>
<message>
<source>There is no example named “{name}”.</source>
<translation>没有名为“{name}”的示例。</translation>
</message>
<message>
<source>An example has between 2 and {limit:,} rows.</source>
<translation>示例的行数须在 2 到 {limit:,} 之间。</translation>
</message>
<message>
<source>The range of x must run from a smaller number to a larger one.</source>
<translation>x 的范围必须从小到大。</translation>
</message>
<message>
<source>The formula has no usable value at x = {x:.3g}.</source>
<translation>公式在 x = {x:.3g} 处没有可用的值。</translation>
</message>
<message>
<source>Line</source>
<translation>直线</translation>
</message>
<message>
<source>Piecewise-linear curve</source>
<translation>分段线性曲线</translation>
</message>
<message>
<source>Waves</source>
<translation>波浪</translation>
</message>
<message>
<source>Step function</source>
<translation>阶跃</translation>
</message>
<message>
<source>Ramp</source>
<translation>斜坡</translation>
</message>
<message>
<source>Surface</source>
<translation>曲面</translation>
</message>
<message>
<source>Circles</source>
<translation>同心圆</translation>
</message>
<message>
<source>XOR</source>
<translation>异或</translation>
</message>
<message>
<source>Spirals</source>
<translation>螺旋</translation>
</message>
<message>
<source>Daily views</source>
<translation>每日观看量</translation>
</message>
<message>
<source>Your own function</source>
<translation>自定义函数</translation>
</message>
<message>
<source>{problem} Here: {place}</source>
<translation>{problem}位置：{place}</translation>
</message>
<message>
<source>This backtick is never closed.</source>
<translation>这个反引号没有闭合。</translation>
</message>
<message>
<source>A formula can only do arithmetic: + − * / ^ and functions. A name with other signs in it goes in `backticks`.</source>
<translation>公式只能做算术运算：+ − * / ^ 和函数。含有其他符号的名称请放在 `反引号` 中。</translation>
</message>
<message>
<source>A formula can be at most {limit} characters long.</source>
<translation>公式最多只能有 {limit} 个字符。</translation>
</message>
<message>
<source>This formula has too many terms.</source>
<translation>公式的项数太多。</translation>
</message>
<message>
<source>Only the name of the column to predict can stand before =.</source>
<translation>= 之前只能是要预测的列的名称。</translation>
</message>
<message>
<source>This bracket was never opened.</source>
<translation>这个括号没有对应的左括号。</translation>
</message>
<message>
<source>This sign does not belong here.</source>
<translation>这个符号不应出现在这里。</translation>
</message>
<message>
<source>An operator is missing. Write products as 2*x, and a name with spaces in `backticks`.</source>
<translation>缺少运算符。乘积请写成 2*x，含空格的名称请放在 `反引号` 中。</translation>
</message>
<message>
<source>This formula is nested too deeply.</source>
<translation>这个公式嵌套太深。</translation>
</message>
<message>
<source>This number is too large.</source>
<translation>这个数太大。</translation>
</message>
<message>
<source>A number or a name is missing.</source>
<translation>缺少数字或名称。</translation>
</message>
<message>
<source>This bracket is never closed.</source>
<translation>这个括号没有闭合。</translation>
</message>
<message>
<source>“{name}” is not a function. Write products with *, or choose from {functions}.</source>
<translation>“{name}”不是函数。乘积请用 *，或从 {functions} 中选择。</translation>
</message>
<message>
<source>{name} needs {count:value|values} in brackets.</source>
<translation>{name} 的括号中需要 {count:,} 个值。</translation>
</message>
<message>
<source>“{name}” is not known. The names here are {names}.</source>
<translation>无法识别“{name}”。这里可用的名称有 {names}。</translation>
</message>
<message>
<source>In “{name}”, {code} counts as missing: {n:row|rows}.</source>
<translation>“{name}”中的 {code} 视为缺失：{n:,} 行。</translation>
</message>
<message>
<source>Missing inputs in {n:row|rows} are filled from the training rows.</source>
<translation>有 {n:,} 行的输入缺失，已根据训练集填补。</translation>
</message>
<message>
<source>A blank in {names} is itself an input.</source>
<translation>{names}是否为空本身也是一个输入。</translation>
</message>
<message>
<source>This processor lacks instructions, such as AVX2, that reading tables needs. Install the build for older processors with: pip install "polars[rtcompat]"</source>
<translation>此处理器缺少读取表格所需的指令（如 AVX2）。请安装适用于旧处理器的版本：pip install "polars[rtcompat]"</translation>
</message>
<message>
<source>blank</source>
<translation>空行</translation>
</message>
<message>
<source>the header again</source>
<translation>重复的表头</translation>
</message>
<message>
<source>a remark or a total among the data</source>
<translation>夹在数据中的备注或合计</translation>
</message>
<message>
<source>more cells than the table has columns</source>
<translation>单元格多于表格的列数</translation>
</message>
<message>
<source>text above the table</source>
<translation>表格上方的文字</translation>
</message>
<message>
<source>text below the table</source>
<translation>表格下方的文字</translation>
</message>
<message>
<source>There are no rows of data to read.</source>
<translation>没有可读取的数据行。</translation>
</message>
<message>
<source>Skipped {count:line|lines} ({lines}): {reason}.</source>
<translation>跳过了 {count:,} 行（{lines}）：{reason}。</translation>
</message>
<message>
<source>There are {count} tables, on lines {lines}. Table {number} is read ({option}).</source>
<translation>共有 {count} 个表格，位于第 {lines} 行。已读取第 {number} 个（{option}）。</translation>
</message>
<message>
<source>Only columns {columns} are read ({option}).</source>
<translation>只读取第 {columns} 列（{option}）。</translation>
</message>
<message>
<source>The names on lines {first} to {last} are joined ({option}).</source>
<translation>第 {first} 至 {last} 行的名称已合并（{option}）。</translation>
</message>
<message>
<source>There is no header, so the columns are named by their positions.</source>
<translation>没有表头，各列按位置命名。</translation>
</message>
<message>
<source>The numbers on line {line} are taken as column names.</source>
<translation>第 {line} 行的数字被用作列名。</translation>
</message>
<message>
<source>The header on line {line} is one name short, so the first column goes unnamed.</source>
<translation>第 {line} 行的表头少一个名称，因此第一列未命名。</translation>
</message>
<message>
<source>Line {line} is taken as the units of the columns.</source>
<translation>第 {line} 行被用作各列的单位。</translation>
</message>
<message>
<source>Too few cells on {count:line|lines} ({lines}): the last columns are left empty.</source>
<translation>有 {count:,} 行（{lines}）的单元格不足，末尾几列留空。</translation>
</message>
<message>
<source>Text after the last column is ignored on {count:line|lines} ({lines}).</source>
<translation>有 {count:,} 行（{lines}）在最后一列之后还有文字，已忽略。</translation>
</message>
<message>
<source>dates</source>
<translation>日期</translation>
</message>
<message>
<source>times</source>
<translation>时间</translation>
</message>
<message>
<source>numbers in {unit}</source>
<translation>以 {unit} 为单位的数</translation>
</message>
<message>
<source>plain numbers</source>
<translation>不带单位的数</translation>
</message>
<message>
<source>On line {line}, {column} holds “{value}”, but the model was trained on {wanted}.</source>
<translation>第 {line} 行的 {column} 是“{value}”，但模型训练时用的是{wanted}。</translation>
</message>
<message>
<source>{column} has its own decimal mark, “{mark}”.</source>
<translation>{column} 单独使用小数点符号“{mark}”。</translation>
</message>
<message>
<source>On line {line}, {column} holds “{value}”, but the model was trained on percentages. Write these with %, or format the cells as percentages.</source>
<translation>第 {line} 行的 {column} 是“{value}”，但模型训练时用的是百分数。请加上 %，或把单元格设为百分比格式。</translation>
</message>
<message>
<source>days as spreadsheets count them</source>
<translation>电子表格的日期序号</translation>
</message>
<message>
<source>Unix time</source>
<translation>Unix 时间</translation>
</message>
<message>
<source>{column} is read as dates: {form} ({option}).</source>
<translation>{column} 按日期读取：{form}（{option}）。</translation>
</message>
<message>
<source>{column} has its own order of dates, {order}.</source>
<translation>{column} 单独使用日期顺序：{order}。</translation>
</message>
<message>
<source>The times in {column} are converted to UTC.</source>
<translation>{column} 中的时间已转换为 UTC。</translation>
</message>
<message>
<source>The names of time zones in {column} are ignored.</source>
<translation>已忽略 {column} 中的时区名称。</translation>
</message>
<message>
<source>The two-digit years in {column} are read as one run.</source>
<translation>{column} 中的两位数年份按连续的年份读取。</translation>
</message>
<message>
<source>{column} stays within one day, whose date is only assumed ({option}).</source>
<translation>{column} 都在同一天内，其日期只是假定的（{option}）。</translation>
</message>
<message>
<source>The clock in {column} starts again at 0, and is read as running on.</source>
<translation>{column} 中的时钟回到了 0，按连续计时读取。</translation>
</message>
<message>
<source>{column} is counted in seconds.</source>
<translation>{column} 以秒计。</translation>
</message>
<message>
<source>{column} is read as {form}, and counted in seconds ({option}).</source>
<translation>{column} 按 {form} 读取，以秒计（{option}）。</translation>
</message>
<message>
<source>“{text}” on line {line}</source>
<translation>第 {line} 行的“{text}”</translation>
</message>
<message>
<source>{column}: {count:cell|cells} could not be used, and so left empty: {cells}.</source>
<translation>{column}：{count:,} 个单元格无法使用，已留空：{cells}。</translation>
</message>
<message>
<source>{column} has more than the limit of {limit:,} categories, and is read as text.</source>
<translation>{column} 的类别数超过上限 {limit:,}，按文本读取。</translation>
</message>
<message>
<source>In {column}, spellings such as “{one}” and “{other}” are read as one label.</source>
<translation>在 {column} 中，“{one}”与“{other}”等写法视为同一类别。</translation>
</message>
<message>
<source>In {column}, letters are read as factors: {factors}.</source>
<translation>在 {column} 中，字母按倍数读取：{factors}。</translation>
</message>
<message>
<source>The numbers in {column} are converted to {unit}.</source>
<translation>{column} 中的数已换算为 {unit}。</translation>
</message>
<message>
<source>In {column}, {unit} is taken as the unit.</source>
<translation>在 {column} 中，{unit} 视为单位。</translation>
</message>
<message>
<source>In {column}, marks such as * after a number are ignored.</source>
<translation>{column} 中数字后面的 * 等标记已忽略。</translation>
</message>
<message>
<source>{column} gives only a limit in {count:cell|cells}, such as “{value}” on line {line}. The limit is taken as the value.</source>
<translation>{column} 有 {count:,} 个单元格只给出了界限，如第 {line} 行的“{value}”。已把界限当作数值。</translation>
</message>
<message>
<source>{column} has numbers too long to hold exactly, such as {value} on line {line}. They are rounded to 16 digits.</source>
<translation>{column} 中有数字过长，无法精确保存，如第 {line} 行的 {value}。已舍入到 16 位有效数字。</translation>
</message>
<message>
<source>On line {line}, {column} holds “{value}”. Which is the decimal mark?</source>
<translation>第 {line} 行的 {column} 为“{value}”。哪个是小数点符号？</translation>
</message>
<message>
<source>On line {line}, {column} holds “{value}”, but the model's dates were in the order {order}. If this file's order differs, give it with {option}.</source>
<translation>第 {line} 行的 {column} 是“{value}”，但模型的日期顺序是 {order}。如果此文件的顺序不同，请用 {option} 指定。</translation>
</message>
<message>
<source>On line {line}, {column} holds “{value}”. In which order are the dates?</source>
<translation>第 {line} 行的 {column} 为“{value}”。日期是什么顺序？</translation>
</message>
<message>
<source>On line {line}, {column} holds “{value}”. Is that hours or minutes first?</source>
<translation>第 {line} 行的 {column} 是“{value}”。前面的数是小时还是分钟？</translation>
</message>
<message>
<source>There is no table {number}: the file has {count:table|tables}.</source>
<translation>没有第 {number} 个表格：文件中只有 {count:,} 个。</translation>
</message>
<message>
<source>Cannot find where the data begins. Give its first line ({option}).</source>
<translation>找不到数据从哪里开始。请指定首行（{option}）。</translation>
</message>
<message>
<source>Cannot find where the data ends. Give its last line ({option}).</source>
<translation>找不到数据在哪里结束。请指定末行（{option}）。</translation>
</message>
<message>
<source>Line {line} is outside the data, lines 1 to {end}.</source>
<translation>第 {line} 行超出了数据范围（第 1 至 {end} 行）。</translation>
</message>
<message>
<source>The header and the units must stand above the first line of data.</source>
<translation>表头和单位必须位于数据首行之上。</translation>
</message>
<message>
<source>This does not look like a table of text. If it is one, name its encoding ({option}).</source>
<translation>这看起来不是文本表格。如果是，请指定编码（{option}）。</translation>
</message>
<message>
<source>The text is not written in {encoding}. Choose another encoding ({option}).</source>
<translation>文本不是 {encoding} 编码。请另选一种编码（{option}）。</translation>
</message>
<message>
<source>There is no encoding named “{encoding}”.</source>
<translation>没有名为“{encoding}”的编码。</translation>
</message>
<message>
<source>This is not a table. Save it as CSV, xlsx or Parquet and try again.</source>
<translation>这不是表格。请另存为 CSV、xlsx 或 Parquet 后重试。</translation>
</message>
<message>
<source>Line {line} is longer than the limit of {limit:,} MB.</source>
<translation>第 {line} 行的长度超过 {limit:,} MB 的上限。</translation>
</message>
<message>
<source>{flag} cannot be “{text}”. Choose one of {words}.</source>
<translation>{flag} 不能是“{text}”。可选的值：{words}。</translation>
</message>
<message>
<source>{control}, in Import options</source>
<translation>导入选项中的“{control}”</translation>
</message>
<message>
<source>“{text}” is not a whole number from 1 up.</source>
<translation>“{text}”不是从 1 起的整数。</translation>
</message>
<message>
<source>“{text}” is not a line number.</source>
<translation>“{text}”不是行号。</translation>
</message>
<message>
<source>“{text}” is not a range of columns. Write it as 4-6.</source>
<translation>“{text}”不是列的范围。请写成 4-6。</translation>
</message>
<message>
<source>“{text}” cannot separate columns. Give one plain character.</source>
<translation>“{text}”不能用作分隔符。请给出单个普通字符。</translation>
</message>
<message>
<source>Encoding</source>
<translation>编码</translation>
</message>
<message>
<source>How the file stores its letters. Change it if names look garbled.</source>
<translation>文件存储文字的方式。列名出现乱码时请更改。</translation>
</message>
<message>
<source>Unicode (UTF-8)</source>
<translation>Unicode（UTF-8）</translation>
</message>
<message>
<source>Unicode (UTF-16)</source>
<translation>Unicode（UTF-16）</translation>
</message>
<message>
<source>Simplified Chinese (GBK)</source>
<translation>简体中文（GBK）</translation>
</message>
<message>
<source>Traditional Chinese (Big5)</source>
<translation>繁体中文（Big5）</translation>
</message>
<message>
<source>Western (Windows-1252)</source>
<translation>西欧（Windows-1252）</translation>
</message>
<message>
<source>Central European (Windows-1250)</source>
<translation>中欧（Windows-1250）</translation>
</message>
<message>
<source>Cyrillic (Windows-1251)</source>
<translation>西里尔文（Windows-1251）</translation>
</message>
<message>
<source>Japanese (Shift JIS)</source>
<translation>日文（Shift JIS）</translation>
</message>
<message>
<source>Korean (Windows-949)</source>
<translation>韩文（Windows-949）</translation>
</message>
<message>
<source>Separator</source>
<translation>分隔符</translation>
</message>
<message>
<source>What stands between the cells of a line.</source>
<translation>一行中隔开各单元格的字符。</translation>
</message>
<message>
<source>Comma</source>
<translation>逗号</translation>
</message>
<message>
<source>Semicolon</source>
<translation>分号</translation>
</message>
<message>
<source>Tab</source>
<translation>制表符</translation>
</message>
<message>
<source>Vertical bar</source>
<translation>竖线</translation>
</message>
<message>
<source>Spaces</source>
<translation>空格</translation>
</message>
<message>
<source>Two or more spaces</source>
<translation>两个或更多空格</translation>
</message>
<message>
<source>None (one column)</source>
<translation>无（只有一列）</translation>
</message>
<message>
<source>Sheet</source>
<translation>工作表</translation>
</message>
<message>
<source>The sheet of a workbook, by name.</source>
<translation>工作簿中工作表的名称。</translation>
</message>
<message>
<source>Table</source>
<translation>表格</translation>
</message>
<message>
<source>Which table to read, if the file holds several: 1 is the first.</source>
<translation>文件中有多个表格时读取哪一个：1 为第一个。</translation>
</message>
<message>
<source>Columns</source>
<translation>列</translation>
</message>
<message>
<source>The first and the last column to read, such as 4-6.</source>
<translation>要读取的第一列和最后一列，例如 4-6。</translation>
</message>
<message>
<source>Header line</source>
<translation>表头行</translation>
</message>
<message>
<source>The line that names the columns, or 0 if there is none.</source>
<translation>列名所在的行，没有则为 0。</translation>
</message>
<message>
<source>Lines of names</source>
<translation>名称行数</translation>
</message>
<message>
<source>How many lines are joined into the names. The header line is the last.</source>
<translation>把多少行合并为列名。表头行是其中最后一行。</translation>
</message>
<message>
<source>Units line</source>
<translation>单位行</translation>
</message>
<message>
<source>The line that gives the units of the columns, or 0 if there is none.</source>
<translation>各列单位所在的行，没有则为 0。</translation>
</message>
<message>
<source>First line of data</source>
<translation>数据首行</translation>
</message>
<message>
<source>The line on which the data begins.</source>
<translation>数据从这一行开始。</translation>
</message>
<message>
<source>Last line of data</source>
<translation>数据末行</translation>
</message>
<message>
<source>The line on which the data ends.</source>
<translation>数据到这一行结束。</translation>
</message>
<message>
<source>Decimal mark</source>
<translation>小数点符号</translation>
</message>
<message>
<source>The mark before the decimals. The other one may group thousands.</source>
<translation>小数部分之前的符号。另一种符号可用作千位分隔符。</translation>
</message>
<message>
<source>Point (1,234.5)</source>
<translation>句点（1,234.5）</translation>
</message>
<message>
<source>Comma (1.234,5)</source>
<translation>逗号（1.234,5）</translation>
</message>
<message>
<source>Date order</source>
<translation>日期顺序</translation>
</message>
<message>
<source>How to read a date such as 03/04/05.</source>
<translation>如何读取 03/04/05 这样的日期。</translation>
</message>
<message>
<source>Day, month, year</source>
<translation>日、月、年</translation>
</message>
<message>
<source>Month, day, year</source>
<translation>月、日、年</translation>
</message>
<message>
<source>Year, month, day</source>
<translation>年、月、日</translation>
</message>
<message>
<source>Times</source>
<translation>时间</translation>
</message>
<message>
<source>How to read a time such as 3:20, or whether to leave 43831 as a number.</source>
<translation>如何读取 3:20 这样的时间，或是否把 43831 保留为数字。</translation>
</message>
<message>
<source>Hours and minutes</source>
<translation>小时和分钟</translation>
</message>
<message>
<source>Minutes and seconds</source>
<translation>分钟和秒</translation>
</message>
<message>
<source>Numbers are never dates</source>
<translation>数字一律不当作日期</translation>
</message>
<message>
<source>Also missing</source>
<translation>其他缺失值</translation>
</message>
<message>
<source>Further spellings of a missing value, with commas between them: -200,none.</source>
<translation>缺失值的其他写法，用英文逗号分隔：-200,none。</translation>
</message>
<message>
<source>The file has more than the limit of {limit:,} rows.</source>
<translation>文件超过 {limit:,} 行的上限。</translation>
</message>
<message>
<source>The table has {columns:,} columns, and the limit is {limit:,}.</source>
<translation>表格有 {columns:,} 列，上限为 {limit:,} 列。</translation>
</message>
<message>
<source>The table has {cells:,} cells, and the limit is {limit:,}.</source>
<translation>表格有 {cells:,} 个单元格，上限为 {limit:,} 个。</translation>
</message>
<message>
<source>Pasted cells</source>
<translation>粘贴的单元格</translation>
</message>
<message>
<source>“{text}” is not a date. Write it as 2024-03-31.</source>
<translation>“{text}”不是日期。请写成 2024-03-31 的形式。</translation>
</message>
<message>
<source>“{text}” is not a time for “{name}”. Write it as 13:05:00.</source>
<translation>“{text}”不是“{name}”可用的时间。请写成 13:05:00。</translation>
</message>
<message>
<source>“{text}” is not a number for “{name}”. Write it as 1234.5.</source>
<translation>“{name}”的值“{text}”不是数字。请写成 1234.5 的形式。</translation>
</message>
<message>
<source>The text is read as {encoding}. If it looks garbled, choose another ({option}).</source>
<translation>文本按 {encoding} 读取。如果出现乱码，请另选一种（{option}）。</translation>
</message>
<message>
<source>“{name}” is converted from “{other}”.</source>
<translation>“{name}”由“{other}”换算而来。</translation>
</message>
<message>
<source>Numbers are read with a decimal comma, and points as marking thousands.</source>
<translation>读取数字时以逗号为小数点，以句点为千位分隔符。</translation>
</message>
<message>
<source>Dates are read in this order: {order}.</source>
<translation>日期按此顺序读取：{order}。</translation>
</message>
<message>
<source>{question} Choose with {option}.</source>
<translation>{question}请用 {option} 选择。</translation>
</message>
<message>
<source>{name}: {doubt}</source>
<translation>{name}：{doubt}</translation>
</message>
<message>
<source>The sheet repeats a few cells {count:,.0f} times.</source>
<translation>工作表把少数单元格重复了 {count:,.0f} 次。</translation>
</message>
<message>
<source>This workbook cannot be opened. It may be damaged or locked.</source>
<translation>无法打开此工作簿，它可能已损坏或被加密。</translation>
</message>
<message>
<source>There is no sheet named “{name}”. The sheets are {names}.</source>
<translation>没有名为“{name}”的工作表。现有的工作表：{names}。</translation>
</message>
<message>
<source>Cells far from all others are skipped: {cells}.</source>
<translation>已跳过远离其他内容的单元格：{cells}。</translation>
</message>
<message>
<source>The sheet “{sheet}” is read, of {count:,} in the workbook ({option}).</source>
<translation>工作簿共有 {count:,} 个工作表，已读取“{sheet}”（{option}）。</translation>
</message>
<message>
<source>The workbook unpacks to more than the limit of {limit:,} MB.</source>
<translation>工作簿解压后超过 {limit:,} MB 的上限。</translation>
</message>
<message>
<source>The sheet has an error in {count:cell|cells}, left empty: {cells}.</source>
<translation>工作表中有 {count:,} 个单元格是错误值，已留空：{cells}。</translation>
</message>
<message>
<source>The sheet has {count:formula|formulas} without a value, left empty: {cells}. Recalculate the workbook in a spreadsheet program and save it.</source>
<translation>工作表中有 {count:,} 个公式没有计算结果，已留空：{cells}。请在电子表格程序中重新计算并保存。</translation>
</message>
<message>
<source>The sheet's cells are scattered as far as {cell}. Delete those outside the table.</source>
<translation>工作表的单元格一直散布到 {cell}。请删除表格以外的单元格。</translation>
</message>
<message>
<source>This Parquet file cannot be opened. It may be damaged.</source>
<translation>无法打开此 Parquet 文件，它可能已损坏。</translation>
</message>
<message>
<source>The column {name} holds lists or bytes, not single values.</source>
<translation>{name} 列存放的是列表或字节，而不是单个值。</translation>
</message>
<message>
<source>it says how well the target was measured</source>
<translation>它表示目标的测量精度</translation>
</message>
<message>
<source>it counts or names the rows</source>
<translation>它是行的序号或名称</translation>
</message>
<message>
<source>it is empty</source>
<translation>它是空的</translation>
</message>
<message>
<source>it never changes</source>
<translation>它始终不变</translation>
</message>
<message>
<source>it is free text</source>
<translation>它是自由文本</translation>
</message>
<message>
<source>it has {count:category|categories}</source>
<translation>它有 {count:,} 个类别</translation>
</message>
<message>
<source>{table} has {count:row|rows} of data. Finding a function takes at least two.</source>
<translation>{table} 只有 {count:,} 行数据。寻找函数至少需要两行。</translation>
</message>
<message>
<source>{table} has no column of numbers or classes to predict.</source>
<translation>{table} 中没有可供预测的数值列或类别列。</translation>
</message>
<message>
<source>“{name}” is left out: {reason}.</source>
<translation>已排除“{name}”：{reason}。</translation>
</message>
<message>
<source>{name} is not among the columns of {table}, which run from @1 to @{count}.</source>
<translation>{name} 不是 {table} 中的列，各列编号为 @1 到 @{count}。</translation>
</message>
<message>
<source>This series</source>
<translation>这个序列</translation>
</message>
<message>
<source>The rows of {table} lie closer together in “{name}” than those that the model learnt from. Give it one row for each step.</source>
<translation>{table} 各行在“{name}”上的间隔比模型学习时的更密。请每步只给一行。</translation>
</message>
<message>
<source>The rows of {table} lie much further apart in “{name}” than those that the model learnt from. Give it one row for each step.</source>
<translation>{table} 各行在“{name}”上的间隔比模型学习时的稀疏得多。请每步给一行。</translation>
</message>
<message>
<source>Random rows</source>
<translation>随机的行</translation>
</message>
<message>
<source>Whole sets of replicates: rows share their inputs</source>
<translation>整组重复测量：这些行的输入相同</translation>
</message>
<message>
<source>The last stretch: neighbouring rows drift together</source>
<translation>最后一段：相邻的行一起漂移</translation>
</message>
<message>
<source>The last stretch: later rows have other inputs</source>
<translation>最后一段：后面各行的输入与之前不同</translation>
</message>
<message>
<source>The last rows</source>
<translation>末尾的行</translation>
</message>
<message>
<source>Whole groups</source>
<translation>整组</translation>
</message>
<message>
<source>After a date</source>
<translation>某日之后</translation>
</message>
<message>
<source>“{name}” has only one group to hold out.</source>
<translation>“{name}”只有一个组，无法留出验证集。</translation>
</message>
<message>
<source>Choose the column whose groups are to be held out.</source>
<translation>请选择按哪一列分组来留出验证集。</translation>
</message>
<message>
<source>Holding out rows after a date takes a date, and a column of dates.</source>
<translation>按日期留出验证集，需要指定一个日期，并且数据中要有日期列。</translation>
</message>
<message>
<source>Choose a date between the first and the last of “{name}”.</source>
<translation>请选择介于“{name}”最早和最晚日期之间的日期。</translation>
</message>
<message>
<source>“{name}” is undefined or too large in some rows.</source>
<translation>“{name}”在某些行中没有定义或过大。</translation>
</message>
<message>
<source>The settings name a column or a row that {table} lacks.</source>
<translation>设置中指定的列或行在 {table} 中不存在。</translation>
</message>
<message>
<source>{table} has no column named “{name}”. Its columns are {names}.</source>
<translation>{table} 中没有名为“{name}”的列。现有的列：{names}。</translation>
</message>
<message>
<source>Several columns are named “{name}”. Choose one by its position: {positions}.</source>
<translation>有多列都名为“{name}”。请按位置选择：{positions}。</translation>
</message>
<message>
<source>“{name}” cannot be the time, which takes a column of dates or numbers that is not predicted.</source>
<translation>“{name}”不能作为时间：时间须是一列日期或数字，且不是要预测的列。</translation>
</message>
<message>
<source>A column that is predicted cannot tell the series apart.</source>
<translation>要预测的列不能用来区分序列。</translation>
</message>
<message>
<source>“{name}” tells {n:,} series apart. Each has its own past.</source>
<translation>“{name}”区分出 {n:,} 个序列，各有自己的历史。</translation>
</message>
<message>
<source>The times in “{name}” are uneven or repeat, so each row counts as one step, however long after the last it comes.</source>
<translation>“{name}”中的时间间隔不均或有重复，因此不论相隔多久，每行都算作一步。</translation>
</message>
<message>
<source>Bridged from their neighbours: {n:step|steps} without a value.</source>
<translation>已由相邻值补齐：{n:,} 步没有值。</translation>
</message>
<message>
<source>“{prefix}” cannot start a name in C. Use up to 40 of the letters A to Z, digits and underscores, with a letter first.</source>
<translation>“{prefix}”不能用作 C 名称的开头。请使用至多 40 个英文字母、数字和下划线，并以字母开头。</translation>
</message>
<message>
<source>In single precision this model would be wrong by more than 1% of its range: its numbers need more than seven digits, or are too large. Use double precision.</source>
<translation>在单精度下，此模型的误差会超过其范围的 1%：它的数值需要七位以上有效数字，或者过大。请使用双精度。</translation>
</message>
<message>
<source>The format “{format}” has no option “{name}”.</source>
<translation>格式“{format}”没有选项“{name}”。</translation>
</message>
<message>
<source>The option “{name}” cannot be {value!r}. Give, for example, {example}.</source>
<translation>选项“{name}”不能是 {value!r}。可以给出例如 {example}。</translation>
</message>
<message>
<source>Some weights are too large to be numbers, so the model cannot be exported. Reset it, and train with a smaller learning rate.</source>
<translation>部分权重大到无法表示，模型无法导出。请重置，并用更小的学习率训练。</translation>
</message>
<message>
<source>Prefix</source>
<translation>前缀</translation>
</message>
<message>
<source>Starts each public name, as in ntc_predict, so that models can share a program.</source>
<translation>加在每个公开名称之前，如 ntc_predict，使多个模型可用于同一程序。</translation>
</message>
<message>
<source>Floating-point precision</source>
<translation>浮点精度</translation>
</message>
<message>
<source>Single precision suits small processors. The file states its measured error.</source>
<translation>单精度适合小型处理器。文件中会注明实测误差。</translation>
</message>
<message>
<source>Double</source>
<translation>双精度</translation>
</message>
<message>
<source>Single</source>
<translation>单精度</translation>
</message>
<message>
<source>With the rows as points</source>
<translation>以点画出各行</translation>
</message>
<message>
<source>Without them, the report shows no row of the data.</source>
<translation>不画点时，报告不显示数据的任何一行。</translation>
</message>
<message>
<source>With the 90% interval</source>
<translation>包含 90% 区间</translation>
</message>
<message>
<source>Adds the outputs “lower” and “upper” after “prediction”.</source>
<translation>在“prediction”之后增加输出“lower”和“upper”。</translation>
</message>
<message>
<source>FitScope model</source>
<translation>FitScope 模型</translation>
</message>
<message>
<source>Weights, settings and scores as JSON. It opens again, to predict or to train on.</source>
<translation>以 JSON 保存权重、设置和指标。可再次打开，用于预测或继续训练。</translation>
</message>
<message>
<source>NumPy arrays</source>
<translation>NumPy 数组</translation>
</message>
<message>
<source>The weights and biases, or the parameters, in the data's own units.</source>
<translation>权重和偏置，或各参数，采用数据自身的单位。</translation>
</message>
<message>
<source>Table of weights</source>
<translation>权重表</translation>
</message>
<message>
<source>One line for each weight, bias or parameter, in the data's own units.</source>
<translation>每个权重、偏置或参数一行，采用数据自身的单位。</translation>
</message>
<message>
<source>Python module</source>
<translation>Python 模块</translation>
</message>
<message>
<source>A function that predicts, and needs only NumPy.</source>
<translation>一个用于预测的函数，只依赖 NumPy。</translation>
</message>
<message>
<source>C source</source>
<translation>C 源代码</translation>
</message>
<message>
<source>A function in C99 that allocates nothing, for firmware and other programs.</source>
<translation>不分配内存的 C99 函数，可用于固件和其他程序。</translation>
</message>
<message>
<source>C header</source>
<translation>C 头文件</translation>
</message>
<message>
<source>Declares what the C source defines. Give both the same prefix and precision.</source>
<translation>声明 C 源文件所定义的内容。两者的前缀和精度须相同。</translation>
</message>
<message>
<source>ONNX</source>
<translation>ONNX</translation>
</message>
<message>
<source>The open format, for ONNX Runtime on a processor. It computes in doubles.</source>
<translation>开放格式，供 ONNX Runtime 在 CPU 上运行，以双精度计算。</translation>
</message>
<message>
<source>Excel workbook</source>
<translation>Excel 工作簿</translation>
</message>
<message>
<source>Type the inputs, and live formulas work out the prediction. It has no macros.</source>
<translation>填入输入，公式即时算出预测值。不含宏。</translation>
</message>
<message>
<source>Formula as text</source>
<translation>文本公式</translation>
</message>
<message>
<source>The function written out, with every digit.</source>
<translation>完整写出的函数，保留全部位数。</translation>
</message>
<message>
<source>Formula in LaTeX</source>
<translation>LaTeX 公式</translation>
</message>
<message>
<source>The function typeset, for a paper or a lab report.</source>
<translation>排版好的函数，可用于论文或实验报告。</translation>
</message>
<message>
<source>PyTorch training script</source>
<translation>PyTorch 训练脚本</translation>
</message>
<message>
<source>Two files, to be kept together: code that trains the same model and predicts a test file, and its weights in a .weights.npz beside it. Neither holds any of your rows.</source>
<translation>共两个文件，请放在一起：一个是训练同一模型并预测测试文件的代码，另一个是旁边存放权重的 .weights.npz。两者都不含你的任何数据行。</translation>
</message>
<message>
<source>Report</source>
<translation>报告</translation>
</message>
<message>
<source>One web page with the data's origin, settings, scores, and plots that show its rows.</source>
<translation>一个网页，包含数据来源、设置、评分，以及显示数据行的图。</translation>
</message>
<message>
<source>Loss history</source>
<translation>损失记录</translation>
</message>
<message>
<source>The batch, training and held-out losses through the run, as a table.</source>
<translation>整个训练过程中的批次、训练集和验证集损失，以表格给出。</translation>
</message>
<message>
<source>“{name}” is not an export format. Choose from {choices}.</source>
<translation>“{name}”不是导出格式。可选的格式：{choices}。</translation>
</message>
<message>
<source>The name {name} does not say which format to write. End it in one of {suffixes}.</source>
<translation>无法从名称 {name} 判断格式。请使用以下扩展名之一：{suffixes}。</translation>
</message>
<message>
<source>The formula would have {count:,} terms, and the limit is {limit:,}. Export the model as Python, C or ONNX instead.</source>
<translation>公式将有 {count:,} 项，上限为 {limit:,} 项。请改为导出 Python、C 或 ONNX。</translation>
</message>
<message>
<source>The function that FitScope found in {name}</source>
<translation>FitScope 在 {name} 中找到的函数</translation>
</message>
<message>
<source>1 if so, else 0</source>
<translation>是则为 1，否则为 0</translation>
</message>
<message>
<source>{name} is missing</source>
<translation>{name} 缺失</translation>
</message>
<message>
<source>the probability of this class</source>
<translation>属于此类别的概率</translation>
</message>
<message>
<source>predicted if this is above {threshold:g}</source>
<translation>高于 {threshold:g} 时预测为此类别</translation>
</message>
<message>
<source>at typical inputs, nine labels in ten are within {margin}</source>
<translation>在典型输入处，九成标签落在 {margin} 之内</translation>
</message>
<message>
<source>seconds since 1970</source>
<translation>自 1970 年起的秒数</translation>
</message>
<message>
<source>trained on {range}</source>
<translation>训练范围：{range}</translation>
</message>
<message>
<source>if missing, use {value}</source>
<translation>缺失时取 {value}</translation>
</message>
<message>
<source>{code:.15g} means missing</source>
<translation>{code:.15g} 表示缺失</translation>
</message>
<message>
<source>The numbers are rounded to {digits} significant digits.</source>
<translation>数值已舍入到 {digits} 位有效数字。</translation>
</message>
<message>
<source>The model is undefined for typical inputs, so it cannot be exported.</source>
<translation>模型在典型输入处没有定义，因此无法导出。</translation>
</message>
<message>
<source>{low} to {high}</source>
<translation>{low} 至 {high}</translation>
</message>
<message>
<source>An input that ends in [t-2] is the value two steps earlier. To forecast, move each input one step back, put the prediction into [t-1], and predict again. Any interval holds for the first step only.</source>
<translation>以 [t-2] 结尾的输入是两步之前的值。要继续预报，请把每个输入后移一步，把预测值填入 [t-1]，再次预测。区间只适用于第一步。</translation>
</message>
<message>
<source>This model has {count:,} parameters, and this format is of use up to {limit:,}. Export it as ONNX or as NumPy arrays instead.</source>
<translation>此模型有 {count:,} 个参数，而此格式最多适用于 {limit:,} 个。请改为导出 ONNX 或 NumPy 数组。</translation>
</message>
<message>
<source>Writing this model</source>
<translation>写入此模型</translation>
</message>
<message>
<source>The graph takes these inputs as doubles, in the data's own units:</source>
<translation>计算图接受以下双精度输入，采用数据的原始单位：</translation>
</message>
<message>
<source>It gives:</source>
<translation>输出为：</translation>
</message>
<message>
<source>This model has no 90% interval. That takes a target that is a number, and enough held-out rows or a cross-validation.</source>
<translation>此模型没有 90% 区间。这需要数值型的目标，以及足够的留出行或一次交叉验证。</translation>
</message>
<message>
<source>The model predicts {count} columns. Give as many names, with commas between.</source>
<translation>模型预测 {count} 列。请给出同样多的名称，用英文逗号分隔。</translation>
</message>
<message>
<source>Predicting {name}</source>
<translation>预测 {name}</translation>
</message>
<message>
<source>A model that FitScope trained on {name}</source>
<translation>FitScope 在 {name} 上训练的模型</translation>
</message>
<message>
<source>{score}, held out</source>
<translation>{score}（验证集）</translation>
</message>
<message>
<source>{score}, training</source>
<translation>{score}（训练集）</translation>
</message>
<message>
<source>90% interval at typical inputs</source>
<translation>典型输入处的 90% 区间</translation>
</message>
<message>
<source>{score}, cross-validated</source>
<translation>{score}（交叉验证）</translation>
</message>
<message>
<source>{score}, before the refit</source>
<translation>{score}（重新拟合前）</translation>
</message>
<message>
<source>This model</source>
<translation>本模型</translation>
</message>
<message>
<source>These are the held-out scores from before the model was refitted on all rows.</source>
<translation>这些是模型用全部行重新拟合之前，在留出行上的评分。</translation>
</message>
<message>
<source>In each of {folds} folds, a model like this one was scored on rows that it was not trained on.</source>
<translation>在 {folds} 折中的每一折，都用未参与训练的行为同样的模型评分。</translation>
</message>
<message>
<source>Expected on new data</source>
<translation>在新数据上的预期表现</translation>
</message>
<message>
<source>… for {name}</source>
<translation>其中 {name}</translation>
</message>
<message>
<source>Held-out rows were not trained on, so their scores are the better guide to new data.</source>
<translation>验证集未参与训练，其指标更能反映模型在新数据上的表现。</translation>
</message>
<message>
<source>No rows were held out, so these scores may flatter the model.</source>
<translation>没有留出验证集，这些指标可能过于乐观。</translation>
</message>
<message>
<source>Scores</source>
<translation>指标</translation>
</message>
<message>
<source>In each plot one input moves, and the others stay at a typical value.</source>
<translation>每幅图中只有一个输入变化，其余输入取典型值。</translation>
</message>
<message>
<source>These are the first {shown} of {all:,} plots.</source>
<translation>共 {all:,} 幅图，这里是前 {shown} 幅。</translation>
</message>
<message>
<source>Only the first {count} classes are drawn.</source>
<translation>只画出前 {count} 个类别。</translation>
</message>
<message>
<source>The points are a sample of the rows.</source>
<translation>图中的点是抽样的数据行。</translation>
</message>
<message>
<source>95% from</source>
<translation>95% 下限</translation>
</message>
<message>
<source>95% to</source>
<translation>95% 上限</translation>
</message>
<message>
<source>Parameter</source>
<translation>参数</translation>
</message>
<message>
<source>Standard error</source>
<translation>标准误</translation>
</message>
<message>
<source>Value</source>
<translation>值</translation>
</message>
<message>
<source>The function</source>
<translation>函数</translation>
</message>
<message>
<source>Residuals should scatter evenly about zero. A pattern is something missed.</source>
<translation>残差应均匀散布在零附近。如果呈现规律，说明模型有所遗漏。</translation>
</message>
<message>
<source>Only the first {count} targets are drawn.</source>
<translation>只画出前 {count} 个目标。</translation>
</message>
<message>
<source>Errors</source>
<translation>误差</translation>
</message>
<message>
<source>There are too many classes for a confusion matrix.</source>
<translation>类别太多，无法显示混淆矩阵。</translation>
</message>
<message>
<source>Actual ↓  Predicted →</source>
<translation>实际 ↓  预测 →</translation>
</message>
<message>
<source>The classes of {n:held-out row|held-out rows}.</source>
<translation>验证集中 {n:,} 行的类别。</translation>
</message>
<message>
<source>The classes of {n:training row|training rows}.</source>
<translation>训练集中 {n:,} 行的类别。</translation>
</message>
<message>
<source>“{name}” is predicted above a probability of {p:g}.</source>
<translation>概率高于 {p:g} 时预测为“{name}”。</translation>
</message>
<message>
<source>A jump in the loss is an edit, or a return to the best held-out weights.</source>
<translation>损失的跳变来自一次修改，或是恢复了验证集上的最佳权重。</translation>
</message>
<message>
<source>Training</source>
<translation>训练</translation>
</message>
<message>
<source>From update</source>
<translation>起始更新</translation>
</message>
<message>
<source>Function</source>
<translation>函数</translation>
</message>
<message>
<source>Only the last {count} changes of settings are listed.</source>
<translation>只列出最后 {count} 次设置更改。</translation>
</message>
<message>
<source>Parameters</source>
<translation>参数</translation>
</message>
<message>
<source>Weights from</source>
<translation>权重来源</translation>
</message>
<message>
<source>Method</source>
<translation>方法</translation>
</message>
<message>
<source>Searched for</source>
<translation>搜索用了</translation>
</message>
<message>
<source>{u:update|updates}</source>
<translation>{u:,} 次更新</translation>
</message>
<message>
<source>Off</source>
<translation>关</translation>
</message>
<message>
<source>On</source>
<translation>开</translation>
</message>
<message>
<source>Scaling</source>
<translation>标准化</translation>
</message>
<message>
<source>Trained for</source>
<translation>已训练</translation>
</message>
<message>
<source>{e:epoch|epochs}, {u:update|updates}</source>
<translation>{e:,} 轮，{u:,} 次更新</translation>
</message>
<message>
<source>Loss</source>
<translation>损失</translation>
</message>
<message>
<source>Optimiser</source>
<translation>优化器</translation>
</message>
<message>
<source>Learning rate</source>
<translation>学习率</translation>
</message>
<message>
<source>{rate}, decaying</source>
<translation>{rate}，逐渐衰减</translation>
</message>
<message>
<source>All rows</source>
<translation>全部行</translation>
</message>
<message>
<source>Batch size</source>
<translation>批次大小</translation>
</message>
<message>
<source>Patience</source>
<translation>早停轮数</translation>
</message>
<message>
<source>{n:epoch|epochs}</source>
<translation>{n:,} 轮</translation>
</message>
<message>
<source>Target error</source>
<translation>目标误差</translation>
</message>
<message>
<source>Inferred from the data</source>
<translation>由数据推断</translation>
</message>
<message>
<source>Initialisation</source>
<translation>初始化</translation>
</message>
<message>
<source>Seed</source>
<translation>随机种子</translation>
</message>
<message>
<source>{n:,}, chosen at random</source>
<translation>{n:,} 行，随机选取</translation>
</message>
<message>
<source>{n:,}, the last ones</source>
<translation>{n:,} 行，取自末尾</translation>
</message>
<message>
<source>{n:,}, in whole groups</source>
<translation>{n:,} 行，整组选取</translation>
</message>
<message>
<source>{n:,}, after a date</source>
<translation>{n:,} 行，取自某日之后</translation>
</message>
<message>
<source>Name</source>
<translation>名称</translation>
</message>
<message>
<source>Rows</source>
<translation>数据行</translation>
</message>
<message>
<source>Trained on</source>
<translation>训练</translation>
</message>
<message>
<source>Held out</source>
<translation>验证</translation>
</message>
<message>
<source>Left out</source>
<translation>已排除</translation>
</message>
<message>
<source>Data</source>
<translation>数据</translation>
</message>
<message>
<source>Column</source>
<translation>列</translation>
</message>
<message>
<source>In the training rows</source>
<translation>训练集中的取值</translation>
</message>
<message>
<source>Role</source>
<translation>用途</translation>
</message>
<message>
<source>Input</source>
<translation>输入</translation>
</message>
<message>
<source>Target</source>
<translation>目标</translation>
</message>
<message>
<source>Outside these ranges the model has seen no data, and a prediction is a guess.</source>
<translation>超出这些范围，模型就没有见过数据，预测只是猜测。</translation>
</message>
<message>
<source>Valid ranges</source>
<translation>适用范围</translation>
</message>
<message>
<source>Loss (scaled)</source>
<translation>损失（标准化）</translation>
</message>
<message>
<source>Update</source>
<translation>更新</translation>
</message>
<message>
<source>Predicted {name}</source>
<translation>{name} 的预测值</translation>
</message>
<message>
<source>Actual {name}</source>
<translation>{name} 的实际值</translation>
</message>
<message>
<source>Actual − predicted</source>
<translation>实际值 − 预测值</translation>
</message>
<message>
<source>Prediction</source>
<translation>预测值</translation>
</message>
<message>
<source>90% interval</source>
<translation>90% 区间</translation>
</message>
<message>
<source>Probability</source>
<translation>概率</translation>
</message>
<message>
<source>The scaling is folded into the weights. Start with the raw inputs as a, and with a function for each activation in f:</source>
<translation>标准化已并入权重。以原始输入作为 a，并在 f 中给出各激活函数：</translation>
</message>
<message>
<source>Work the inputs out first, from x1, x2, … as feature_names lists them:</source>
<translation>先由 x1、x2、…（顺序见 feature_names）算出各输入：</translation>
</message>
<message>
<source>This format calls an input {name}, which is a parameter's name too. Rename that.</source>
<translation>此格式把一个输入称为 {name}，而这也是某个参数的名称。请重命名该参数。</translation>
</message>
<message>
<source>This format cannot hold the model. Export it as Python instead.</source>
<translation>此格式无法容纳该模型。请改为导出 Python。</translation>
</message>
<message>
<source>The loss does not depend on the prediction, so there is nothing to train.</source>
<translation>损失与预测值无关，因此无法训练。</translation>
</message>
<message>
<source>From the form</source>
<translation>来自表单</translation>
</message>
<message>
<source>Example</source>
<translation>示例</translation>
</message>
<message>
<source>On the sheet “{sheet}”, type these inputs and read the prediction:</source>
<translation>在“{sheet}”工作表中填入以下输入，即可读出预测值：</translation>
</message>
<message>
<source>The sheet “{sheet}” predicts many rows at once.</source>
<translation>“{sheet}”工作表可一次预测多行。</translation>
</message>
<message>
<source>The sheet “{sheet}” holds the numbers that the formulas use.</source>
<translation>“{sheet}”工作表存放公式所用的数值。</translation>
</message>
<message>
<source>Predict</source>
<translation>预测</translation>
</message>
<message>
<source>Weights</source>
<translation>权重</translation>
</message>
<message>
<source>This model has more inputs and neurons than a worksheet has columns for. Export it as Python, C or ONNX instead.</source>
<translation>此模型的输入和神经元多于工作表的列数。请改为导出 Python、C 或 ONNX。</translation>
</message>
<message>
<source>They are in the data's own units, less any origin.</source>
<translation>均采用数据的原始单位；设有原点的，已减去原点。</translation>
</message>
<message>
<source>Label</source>
<translation>标签</translation>
</message>
<message>
<source>If missing</source>
<translation>缺失时取</translation>
</message>
<message>
<source>Layer {number}: {activation}</source>
<translation>第 {number} 层：{activation}</translation>
</message>
<message>
<source>Bias</source>
<translation>偏置</translation>
</message>
<message>
<source>Many rows at once</source>
<translation>一次预测多行</translation>
</message>
<message>
<source>Copy a whole example row down, then paste into its yellow cells.</source>
<translation>先向下复制一整行示例，再把数据粘贴到黄色单元格中。</translation>
</message>
<message>
<source>90% interval from</source>
<translation>90% 区间下限</translation>
</message>
<message>
<source>90% interval to</source>
<translation>90% 区间上限</translation>
</message>
<message>
<source>Predictions from {name}</source>
<translation>基于 {name} 的预测</translation>
</message>
<message>
<source>Type in the yellow cells. An empty one counts as a missing value.</source>
<translation>请在黄色单元格中输入。留空视为缺失值。</translation>
</message>
<message>
<source>Trained from</source>
<translation>训练范围下限</translation>
</message>
<message>
<source>Trained to</source>
<translation>训练范围上限</translation>
</message>
<message>
<source>Probability of {label}</source>
<translation>{label} 的概率</translation>
</message>
<message>
<source>{n:choice|choices}</source>
<translation>{n:,} 个选项</translation>
</message>
<message>
<source>Unknown: counts as missing</source>
<translation>未知：视为缺失</translation>
</message>
<message>
<source>Outside the training range</source>
<translation>超出训练范围</translation>
</message>
<message>
<source>Missing: a typical value stands in</source>
<translation>缺失：以典型值代替</translation>
</message>
<message>
<source>{what} needs about {size:,.1f} GB of memory, and {free:,.1f} GB is free.</source>
<translation>{what}约需 {size:,.1f} GB 内存，而可用内存只有 {free:,.1f} GB。</translation>
</message>
<message>
<source>{name} is larger than the limit of {limit:,} MB.</source>
<translation>{name} 超过 {limit:,} MB 的上限。</translation>
</message>
<message>
<source>Cannot read {path}: {cause}.</source>
<translation>无法读取 {path}：{cause}。</translation>
</message>
<message>
<source>Sigmoid</source>
<translation>Sigmoid</translation>
</message>
<message>
<source>Hard sigmoid</source>
<translation>硬 Sigmoid</translation>
</message>
<message>
<source>ReLU</source>
<translation>ReLU</translation>
</message>
<message>
<source>Leaky ReLU</source>
<translation>Leaky ReLU</translation>
</message>
<message>
<source>tanh</source>
<translation>tanh</translation>
</message>
<message>
<source>GELU</source>
<translation>GELU</translation>
</message>
<message>
<source>Softplus</source>
<translation>Softplus</translation>
</message>
<message>
<source>Sine</source>
<translation>正弦</translation>
</message>
<message>
<source>Identity</source>
<translation>恒等</translation>
</message>
<message>
<source>Standard errors hold only for a squared error, and this loss is another.</source>
<translation>标准误差只适用于平方误差，而当前的损失不是。</translation>
</message>
<message>
<source>Standard errors need more rows than there are parameters.</source>
<translation>计算标准误差需要行数多于参数个数。</translation>
</message>
<message>
<source>Standard errors hold only at the least squared error, and these values are not there. Train with Levenberg-Marquardt to reach it.</source>
<translation>标准误差只在平方误差最小处成立，当前的值不在那里。请用 Levenberg-Marquardt 训练以到达该处。</translation>
</message>
<message>
<source>These starting values led to a local minimum, and a better fit exists. Clear them to get it.</source>
<translation>这些初始值导致了局部极小，还有更好的拟合。清除初始值即可得到它。</translation>
</message>
<message>
<source>The data cannot tell {names} apart: a change in one can be made up by the rest. Fix one of them, or simplify the formula.</source>
<translation>数据无法区分 {names}：其中一个的变化可由其余的抵消。请固定其中一个，或简化公式。</translation>
</message>
<message>
<source>{name} has ended on its bound.</source>
<translation>{name} 停在了它的界限上。</translation>
</message>
<message>
<source>The data does not pin {name} down.</source>
<translation>数据无法确定 {name}。</translation>
</message>
<message>
<source>There is no curve named “{name}”. Choose from {choices}.</source>
<translation>没有名为“{name}”的曲线。请从 {choices} 中选择。</translation>
</message>
<message>
<source>A random start</source>
<translation>随机初始值</translation>
</message>
<message>
<source>Set by hand</source>
<translation>手动设置</translation>
</message>
<message>
<source>An earlier run</source>
<translation>之前的一次训练</translation>
</message>
<message>
<source>A saved model</source>
<translation>已保存的模型</translation>
</message>
<message>
<source>Auto fit</source>
<translation>自动拟合</translation>
</message>
<message>
<source>Where “{name}” is not given, it goes on as it last did.</source>
<translation>未给出“{name}”之处，按它最近的规律延续。</translation>
</message>
<message>
<source>No forecast for {count:,} of the series, with fewer than {n:value|values}.</source>
<translation>有 {count:,} 个序列不足 {n:,} 个值，未作预报。</translation>
</message>
<message>
<source>This model does not predict from previous rows, so it cannot forecast.</source>
<translation>这个模型不根据前面的行预测，因此不能预报。</translation>
</message>
<message>
<source>{table} is too short for this model, which needs the last {n:value|values}.</source>
<translation>{table} 对这个模型来说太短，模型需要最近的 {n:,} 个值。</translation>
</message>
<message>
<source>The value of {name} must be a finite number.</source>
<translation>{name} 的值必须是有限的数。</translation>
</message>
<message>
<source>The lower bound of {name} must be below its upper.</source>
<translation>{name} 的下界必须小于上界。</translation>
</message>
<message>
<source>The value of {name} must lie within its bounds, {lower:g} to {upper:g}.</source>
<translation>{name} 的值必须在其界限 {lower:g} 到 {upper:g} 之内。</translation>
</message>
<message>
<source>The formula needs “{name}” as an input.</source>
<translation>公式需要“{name}”作为输入。</translation>
</message>
<message>
<source>“{name}” has {count:,} groups, and the limit is {limit}.</source>
<translation>“{name}”有 {count:,} 个组，上限为 {limit}。</translation>
</message>
<message>
<source>The parameters do not match the formula.</source>
<translation>参数与公式不符。</translation>
</message>
<message>
<source>This formula has no parameter left to fit.</source>
<translation>这个公式没有可拟合的参数。</translation>
</message>
<message>
<source>A formula predicts one number, in the data's own units: unscaled.</source>
<translation>公式只预测一个数值，并使用数据本身的单位：不做缩放。</translation>
</message>
<message>
<source>The formula has {count:parameter|parameters} to fit, and there are only {rows:row|rows}.</source>
<translation>公式有 {count:,} 个参数要拟合，但只有 {rows:,} 行数据。</translation>
</message>
<message>
<source>{part} is undefined or too large in {n:row|rows} (line {lines}).</source>
<translation>{part} 在 {n:,} 行中无定义或过大（第 {lines} 行）。</translation>
</message>
<message>
<source>The parameter {name}</source>
<translation>参数 {name}</translation>
</message>
<message>
<source>The parameter {name} of the group “{group}”</source>
<translation>组“{group}”的参数 {name}</translation>
</message>
<message>
<source>There is no parameter named “{name}”. The formula has {names}.</source>
<translation>没有名为“{name}”的参数。公式中有 {names}。</translation>
</message>
<message>
<source>Parameters can be shared only between groups. Choose a group column.</source>
<translation>参数只能在组之间共享。请选择一个分组列。</translation>
</message>
<message>
<source>“{name}” cannot be both the groups and a part of the formula.</source>
<translation>“{name}”不能既用于分组又出现在公式中。</translation>
</message>
<message>
<source>x stands for the one input, and there are {count}: {names}. Choose one.</source>
<translation>x 代表唯一的输入，但现在有 {count} 个：{names}。请选择一个。</translation>
</message>
<message>
<source>“{name}” is the column to predict, so the formula cannot use it.</source>
<translation>“{name}”是要预测的列，公式不能使用它。</translation>
</message>
<message>
<source>“{name}” holds text. A formula can only have it as its groups.</source>
<translation>“{name}”是文本列。公式只能用它来分组。</translation>
</message>
<message>
<source>There is no column “{name}”. Did you mean {column}? If it is a parameter, rename it or give it a starting value.</source>
<translation>没有“{name}”这一列。是指 {column} 吗？如果它是参数，请改名或给它一个初始值。</translation>
</message>
<message>
<source>The formula names no column. Use one of {names}.</source>
<translation>公式没有用到任何列。请使用 {names} 之一。</translation>
</message>
<message>
<source>To suit the data</source>
<translation>适配数据</translation>
</message>
<message>
<source>Xavier</source>
<translation>Xavier</translation>
</message>
<message>
<source>He</source>
<translation>He</translation>
</message>
<message>
<source>Small</source>
<translation>很小</translation>
</message>
<message>
<source>Zeros</source>
<translation>全零</translation>
</message>
<message>
<source>MAE</source>
<translation>MAE</translation>
</message>
<message>
<source>RMSE</source>
<translation>RMSE</translation>
</message>
<message>
<source>R²</source>
<translation>R²</translation>
</message>
<message>
<source>Accuracy</source>
<translation>准确率</translation>
</message>
<message>
<source>Log loss</source>
<translation>对数损失</translation>
</message>
<message>
<source>Relative error</source>
<translation>相对误差</translation>
</message>
<message>
<source>Largest error</source>
<translation>最大误差</translation>
</message>
<message>
<source>AUC</source>
<translation>AUC</translation>
</message>
<message>
<source>The number of neurons in a layer</source>
<translation>每层的神经元数</translation>
</message>
<message>
<source>A network can have at most {limit} hidden layers.</source>
<translation>网络最多只能有 {limit} 个隐藏层。</translation>
</message>
<message>
<source>“{name}” is not an activation. Choose from {choices}.</source>
<translation>“{name}”不是激活函数。可选的有：{choices}。</translation>
</message>
<message>
<source>Linear</source>
<translation>线性</translation>
</message>
<message>
<source>“{name}”</source>
<translation>“{name}”</translation>
</message>
<message>
<source>neuron {neuron} of layer {layer}</source>
<translation>第 {layer} 层第 {neuron} 个神经元</translation>
</message>
<message>
<source>The bias of {end}</source>
<translation>{end}的偏置</translation>
</message>
<message>
<source>The weight from {start} to {end}</source>
<translation>从{start}到{end}的权重</translation>
</message>
<message>
<source>There is no parameter named “{name}”. They run from {first} to {last}.</source>
<translation>没有名为“{name}”的参数。参数从 {first} 到 {last}。</translation>
</message>
<message>
<source>This applies only to a network.</source>
<translation>这只适用于神经网络。</translation>
</message>
<message>
<source>{count:row|rows} (line {lines}): {reason}.</source>
<translation>{count:,} 行（行号 {lines}）：{reason}。</translation>
</message>
<message>
<source>On the {count:row|rows} with a label: {scores}.</source>
<translation>在有标签的 {count:,} 行上：{scores}。</translation>
</message>
<message>
<source>The 90% interval held {count:,} of {labels:label|labels} ({share:.0%}).</source>
<translation>{labels:,} 个标签中有 {count:,} 个落在 90% 区间内（{share:.0%}）。</translation>
</message>
<message>
<source>no prediction, for lack of previous rows</source>
<translation>历史行不足，无法预测</translation>
</message>
<message>
<source>no prediction, since that is over {n:,} steps ahead</source>
<translation>没有预测，因为超过了 {n:,} 步</translation>
</message>
<message>
<source>forecast from earlier predictions</source>
<translation>根据之前的预测值预报</translation>
</message>
<message>
<source>the row</source>
<translation>这一行</translation>
</message>
<message>
<source>The row must give the model's inputs, and “{name}” is missing or not one of them. They are {names}.</source>
<translation>这一行必须给出模型的各个输入，而“{name}”缺失或不在其中。输入为：{names}。</translation>
</message>
<message>
<source>no prediction, because {names} is undefined there</source>
<translation>没有预测值，因为 {names} 在此处无定义</translation>
</message>
<message>
<source>no prediction, because the formula is undefined or infinite there</source>
<translation>没有预测值，因为公式在此处无定义或为无穷大</translation>
</message>
<message>
<source>no prediction, because the inputs are too large</source>
<translation>输入过大，无法预测</translation>
</message>
<message>
<source>a category of {names} unseen in training</source>
<translation>{names} 中有训练时未见过的类别</translation>
</message>
<message>
<source>{names} missing, and filled from the training rows</source>
<translation>{names} 缺失，已根据训练集填补</translation>
</message>
<message>
<source>{names} outside the training range</source>
<translation>{names} 超出训练范围</translation>
</message>
<message>
<source>a combination of inputs unlike any training row</source>
<translation>输入的组合与任何训练行都不相似</translation>
</message>
<message>
<source>later than all the rows that the model knows, so it has no interval. To go on in time, use Forecast in Predict, or the command forecast</source>
<translation>晚于模型见过的所有行，因此没有区间。要向未来延伸，请使用“预测”中的“预报”，或 forecast 命令</translation>
</message>
<message>
<source>{names} in another unit than in training</source>
<translation>{names} 的单位与训练时不同</translation>
</message>
<message>
<source>Change the data</source>
<translation>更改数据</translation>
</message>
<message>
<source>Add a layer</source>
<translation>添加一层</translation>
</message>
<message>
<source>Remove a layer</source>
<translation>删除一层</translation>
</message>
<message>
<source>Remove the hidden layers</source>
<translation>删除所有隐藏层</translation>
</message>
<message>
<source>Resize a layer</source>
<translation>调整层的大小</translation>
</message>
<message>
<source>Add neurons</source>
<translation>添加神经元</translation>
</message>
<message>
<source>Remove neurons</source>
<translation>删除神经元</translation>
</message>
<message>
<source>Change an activation</source>
<translation>更改激活函数</translation>
</message>
<message>
<source>Set parameters</source>
<translation>设置参数</translation>
</message>
<message>
<source>These parameters do not fit the model.</source>
<translation>这些参数与模型不符。</translation>
</message>
<message>
<source>These parameters are too large to compute with.</source>
<translation>这些参数过大，无法计算。</translation>
</message>
<message>
<source>Change the training</source>
<translation>更改训练设置</translation>
</message>
<message>
<source>New random start</source>
<translation>新的随机起点</translation>
</message>
<message>
<source>Reset</source>
<translation>重置</translation>
</message>
<message>
<source>Follow the advice</source>
<translation>采纳建议</translation>
</message>
<message>
<source>Blackboard setting</source>
<translation>手算模式</translation>
</message>
<message>
<source>Restore a run</source>
<translation>恢复实验</translation>
</message>
<message>
<source>Remove runs</source>
<translation>删除实验</translation>
</message>
<message>
<source>A formula predicts a number. For classes, switch to a network.</source>
<translation>公式预测的是数值。要预测类别，请切换到网络。</translation>
</message>
<message>
<source>A formula reads only its own row. For previous rows, switch to a network.</source>
<translation>公式只读取本行。要使用历史行，请切换到网络。</translation>
</message>
<message>
<source>A formula works in the data's own units, so its data is never scaled.</source>
<translation>公式使用数据本身的单位，因此不对数据做标准化。</translation>
</message>
<message>
<source>A formula takes its inputs as they are. For a log scale, write ln(…) around “{name}”.</source>
<translation>公式按原样使用输入。要取对数，请把“{name}”写在 ln(…) 中。</translation>
</message>
<message>
<source>The formula names what it predicts. Change the name before its =.</source>
<translation>公式已写明要预测的列。请修改 = 前面的名称。</translation>
</message>
<message>
<source>The formula decides which numbers are inputs. Edit it to add or remove “{name}”.</source>
<translation>数值输入由公式决定。要添加或去掉“{name}”，请修改公式。</translation>
</message>
<message>
<source>This applies only to a formula.</source>
<translation>此操作仅适用于公式。</translation>
</message>
<message>
<source>“{name}” is an input of the formula, so it cannot have another role.</source>
<translation>“{name}”是公式的输入，不能再有其他用途。</translation>
</message>
<message>
<source>Change the formula</source>
<translation>修改公式</translation>
</message>
<message>
<source>Switch to a network</source>
<translation>切换到网络</translation>
</message>
<message>
<source>Lesson step</source>
<translation>课程步骤</translation>
</message>
<message>
<source>Close the lesson</source>
<translation>关闭课程</translation>
</message>
<message>
<source>Add a step</source>
<translation>添加步骤</translation>
</message>
<message>
<source>A lesson can have at most {limit} steps.</source>
<translation>一节课最多有 {limit} 个步骤。</translation>
</message>
<message>
<source>Update a step</source>
<translation>更新步骤</translation>
</message>
<message>
<source>Edit a step</source>
<translation>编辑步骤</translation>
</message>
<message>
<source>Move a step</source>
<translation>移动步骤</translation>
</message>
<message>
<source>Delete a step</source>
<translation>删除步骤</translation>
</message>
<message>
<source>Rename the lesson</source>
<translation>重命名课程</translation>
</message>
<message>
<source>There is no lesson {number}. The lessons are numbered 1 to {last}.</source>
<translation>没有第 {number} 课。课程编号为 1 到 {last}。</translation>
</message>
<message>
<source>{setting} {old} → {new}</source>
<translation>{setting} {old} → {new}</translation>
</message>
<message>
<source>Also changed, to suit: {changes}.</source>
<translation>随之更改：{changes}。</translation>
</message>
<message>
<source>{share:.0%} of the rows are now held out.</source>
<translation>现在留出 {share:.0%} 的行作为验证集。</translation>
</message>
<message>
<source>Every row now trains.</source>
<translation>现在所有行都用于训练。</translation>
</message>
<message>
<source>Now on a log scale: {names}.</source>
<translation>改用对数刻度：{names}。</translation>
</message>
<message>
<source>No longer on a log scale: {names}.</source>
<translation>不再使用对数刻度：{names}。</translation>
</message>
<message>
<source>{n:outlier is|outliers are} left out.</source>
<translation>已排除 {n:,} 个离群点。</translation>
</message>
<message>
<source>The outliers count again.</source>
<translation>离群点已重新计入。</translation>
</message>
<message>
<source>The data is scaled again.</source>
<translation>数据已恢复标准化。</translation>
</message>
<message>
<source>The data is no longer scaled.</source>
<translation>数据不再标准化。</translation>
</message>
<message>
<source>Open</source>
<translation>打开</translation>
</message>
<message>
<source>Change the example</source>
<translation>更改示例</translation>
</message>
<message>
<source>{example} (generated)</source>
<translation>{example}（生成数据）</translation>
</message>
<message>
<source>Model</source>
<translation>模型</translation>
</message>
<message>
<source>Inputs</source>
<translation>输入</translation>
</message>
<message>
<source>Previous rows</source>
<translation>历史行数</translation>
</message>
<message>
<source>Rate</source>
<translation>学习率</translation>
</message>
<message>
<source>Batch</source>
<translation>批次</translation>
</message>
<message>
<source>Decay</source>
<translation>衰减</translation>
</message>
<message>
<source>Bayesian</source>
<translation>贝叶斯</translation>
</message>
<message>
<source>Updates</source>
<translation>更新次数</translation>
</message>
<message>
<source>Target RMSE</source>
<translation>目标 RMSE</translation>
</message>
<message>
<source>Keep best</source>
<translation>保留最佳</translation>
</message>
<message>
<source>Hold out</source>
<translation>留出验证</translation>
</message>
<message>
<source>Scaled</source>
<translation>标准化</translation>
</message>
<message>
<source>As categories</source>
<translation>视为类别</translation>
</message>
<message>
<source>Missing codes</source>
<translation>缺失值代码</translation>
</message>
<message>
<source>Rows left out</source>
<translation>排除的行</translation>
</message>
<message>
<source>Outliers left out</source>
<translation>排除的离群值</translation>
</message>
<message>
<source>Log scale</source>
<translation>对数刻度</translation>
</message>
<message>
<source>Standard deviations</source>
<translation>标准差</translation>
</message>
<message>
<source>Row weights</source>
<translation>行权重</translation>
</message>
<message>
<source>Threshold</source>
<translation>阈值</translation>
</message>
<message>
<source>{count:parameter|parameters}</source>
<translation>{count:,} 个参数</translation>
</message>
<message>
<source>As suits the rows</source>
<translation>按数据自动选择</translation>
</message>
<message>
<source>At random</source>
<translation>随机</translation>
</message>
<message>
<source>Last rows</source>
<translation>末尾的行</translation>
</message>
<message>
<source>After {date}</source>
<translation>{date} 之后</translation>
</message>
<message>
<source>All</source>
<translation>全部</translation>
</message>
<message>
<source>Nothing</source>
<translation>无</translation>
</message>
<message>
<source>No</source>
<translation>否</translation>
</message>
<message>
<source>Yes</source>
<translation>是</translation>
</message>
<message>
<source>Train again five times, each without a fifth of the rows, and score on those. That is surer than one set of held-out rows</source>
<translation>重新训练五次，每次留出五分之一的行并在其上评分。这比单个验证集更可靠</translation>
</message>
<message>
<source>Learn from the held-out rows too, and keep the score from before</source>
<translation>把验证集也用于训练，并保留之前的得分</translation>
</message>
<message>
<source>Cross-validate</source>
<translation>交叉验证</translation>
</message>
<message>
<source>Refit on all rows</source>
<translation>用所有行重新拟合</translation>
</message>
<message>
<source>Set the threshold</source>
<translation>设置阈值</translation>
</message>
<message>
<source>This model came without its data. Open a file with its columns first.</source>
<translation>此模型不含数据。请先打开包含相应列的文件。</translation>
</message>
<message>
<source>Train</source>
<translation>训练</translation>
</message>
<message>
<source>Sweep</source>
<translation>扫描</translation>
</message>
<message>
<source>Take a model that was tried</source>
<translation>采用试过的模型</translation>
</message>
<message>
<source>This sweep has {count:run|runs}, and Runs takes {most:,} at once. Try fewer values.</source>
<translation>这次扫描有 {count:,} 次实验，而一次最多容纳 {most:,} 次。请减少取值。</translation>
</message>
<message>
<source>These networks are too large to keep so many. Try fewer values.</source>
<translation>这些网络太大，无法保留这么多个。请减少取值。</translation>
</message>
<message>
<source>Sweep: cross-validating {count:run|runs}</source>
<translation>扫描：正在交叉验证 {count:,} 次实验</translation>
</message>
<message>
<source>Sweep: training {count:run|runs}</source>
<translation>扫描：正在训练 {count:,} 次实验</translation>
</message>
<message>
<source>The sweep was stopped. Its runs are kept as they stand.</source>
<translation>扫描已停止。各次实验按现状保留。</translation>
</message>
<message>
<source>{n:run|runs} diverged: {runs}.</source>
<translation>{n:,} 次实验已发散：{runs}。</translation>
</message>
<message>
<source>Only the command line can vary “{name}”.</source>
<translation>只有命令行可以变化“{name}”。</translation>
</message>
<message>
<source>The held-out fraction</source>
<translation>验证集比例</translation>
</message>
<message>
<source>The number of previous rows</source>
<translation>历史行数</translation>
</message>
<message>
<source>The linear width</source>
<translation>线性宽度</translation>
</message>
<message>
<source>The threshold</source>
<translation>阈值</translation>
</message>
<message>
<source>The seed</source>
<translation>随机种子</translation>
</message>
<message>
<source>The learning rate</source>
<translation>学习率</translation>
</message>
<message>
<source>The batch size</source>
<translation>批次大小</translation>
</message>
<message>
<source>The number of epochs</source>
<translation>轮次数</translation>
</message>
<message>
<source>The target error</source>
<translation>目标误差</translation>
</message>
<message>
<source>{what} must be between {low:,} and {high:,}, and is {value}.</source>
<translation>{what}必须在 {low:,} 到 {high:,} 之间，当前为 {value}。</translation>
</message>
<message>
<source>{name} is an input of this work and would be overwritten. Choose another name.</source>
<translation>{name} 是当前工作的输入文件，不能覆盖。请换一个名称。</translation>
</message>
<message>
<source>Cannot write {path}: it is not a file.</source>
<translation>无法写入 {path}：它不是文件。</translation>
</message>
<message>
<source>Cannot write {path}. If it is open in another program, close it there.</source>
<translation>无法写入 {path}。如果它已在其他程序中打开，请先在那里关闭。</translation>
</message>
<message>
<source>Cannot write {path}: {cause}.</source>
<translation>无法写入 {path}：{cause}。</translation>
</message>
<message>
<source>A model file cannot hold {count:,} parameters. Export NumPy arrays instead.</source>
<translation>模型文件容纳不下 {count:,} 个参数。请改为导出 NumPy 数组。</translation>
</message>
<message>
<source>The model holds an infinite number, which a model file cannot.</source>
<translation>模型中含有无穷大的数，模型文件无法保存。</translation>
</message>
<message>
<source>The model</source>
<translation>模型</translation>
</message>
<message>
<source>Opening this model</source>
<translation>打开此模型</translation>
</message>
<message>
<source>{name} has been edited or damaged. {cause}</source>
<translation>{name} 已被改动或损坏。{cause}</translation>
</message>
<message>
<source>{name} is not a FitScope model file.</source>
<translation>{name} 不是 FitScope 模型文件。</translation>
</message>
<message>
<source>{name} is cut off: its end is missing.</source>
<translation>{name} 不完整：缺少结尾部分。</translation>
</message>
<message>
<source>{name} was written by a newer FitScope, in version {version} of the format. Update FitScope to open it.</source>
<translation>{name} 由较新的 FitScope 写入，格式版本为 {version}。请更新 FitScope 后再打开。</translation>
</message>
<message>
<source>It is not as version {version} wrote it.</source>
<translation>它与第 {version} 版写出的内容不符。</translation>
</message>
<message>
<source>Layer {number} should have {neurons:row|rows} of {width:weight|weights}, and a bias for each row.</source>
<translation>第 {number} 层应有 {neurons:,} 行，每行 {width:,} 个权重和一个偏置。</translation>
</message>
<message>
<source>The weights of layer {number} disagree with the trained ones and their scaling.</source>
<translation>第 {number} 层的权重与训练所得的权重及其标准化参数不一致。</translation>
</message>
<message>
<source>{name} is the name of a project. Choose another name.</source>
<translation>{name} 是项目的文件名。请换一个名称。</translation>
</message>
<message>
<source>{name} is a model and would be lost. Choose another name.</source>
<translation>{name} 是一个模型，覆盖后将会丢失。请换一个名称。</translation>
</message>
<message>
<source>{name} holds the model's data and would be overwritten. Choose another name.</source>
<translation>{name} 存有该模型的数据，不能覆盖。请换一个名称。</translation>
</message>
<message>
<source>its contents are larger than a project can be</source>
<translation>其内容超出了项目的大小上限</translation>
</message>
<message>
<source>This project</source>
<translation>此项目</translation>
</message>
<message>
<source>it is cut off, damaged, or not a project</source>
<translation>文件不完整、已损坏，或不是项目文件</translation>
</message>
<message>
<source>there is not enough memory for it</source>
<translation>内存不足</translation>
</message>
<message>
<source>its contents have been altered ({detail})</source>
<translation>其内容已被改动（{detail}）</translation>
</message>
<message>
<source>Cannot open {name}: {cause}.</source>
<translation>无法打开 {name}：{cause}。</translation>
</message>
<message>
<source>it was saved by a newer FitScope, in format {version}; this one reads up to {known}</source>
<translation>它由较新的 FitScope 保存，格式版本为 {version}，而本版本最高支持 {known}</translation>
</message>
<message>
<source>Its “{part}” does not fit the rest of the model.</source>
<translation>其中的“{part}”与模型的其余部分不符。</translation>
</message>
<message>
<source>Every spread in “{part}” must be above zero.</source>
<translation>“{part}”中的每个标准差都必须大于零。</translation>
</message>
<message>
<source>{first} {second}</source>
<translation>{first}{second}</translation>
</message>
<message>
<source>Levenberg-Marquardt lowers a squared error, and the loss here is “{loss}”. Use the optimiser Adam, which works with any loss.</source>
<translation>Levenberg-Marquardt 只能降低平方误差，而当前损失是“{loss}”。请改用适合任何损失的 Adam 优化器。</translation>
</message>
<message>
<source>Levenberg-Marquardt handles up to {limit:,} parameters, and this network has {count:,}. Use the optimiser Adam, or a smaller network.</source>
<translation>Levenberg-Marquardt 最多处理 {limit:,} 个参数，而此网络有 {count:,} 个。请改用 Adam 优化器或更小的网络。</translation>
</message>
<message>
<source>Mean squared error</source>
<translation>均方误差</translation>
</message>
<message>
<source>mean (prediction − label)²</source>
<translation>(预测值 − 标签)² 的均值</translation>
</message>
<message>
<source>Half squared error</source>
<translation>半均方误差</translation>
</message>
<message>
<source>mean ½·(prediction − label)²</source>
<translation>½·(预测值 − 标签)² 的均值</translation>
</message>
<message>
<source>Mean absolute error</source>
<translation>平均绝对误差</translation>
</message>
<message>
<source>mean |prediction − label|</source>
<translation>|预测值 − 标签| 的均值</translation>
</message>
<message>
<source>Huber</source>
<translation>Huber</translation>
</message>
<message>
<source>mean ½·e² up to |e| = 1, then |e| − ½, where e = prediction − label, scaled</source>
<translation>|e| ≤ 1 时取 ½·e²，否则取 |e| − ½，再求均值；e = 预测值 − 标签（标准化后）</translation>
</message>
<message>
<source>Your own formula</source>
<translation>自定义公式</translation>
</message>
<message>
<source>the mean of your formula</source>
<translation>自定义公式的均值</translation>
</message>
<message>
<source>Cross-entropy</source>
<translation>交叉熵</translation>
</message>
<message>
<source>mean −log(probability of the label)</source>
<translation>−log(标签的概率) 的均值</translation>
</message>
<message>
<source>The loss “{name}” does not suit this target. Choose from {choices}.</source>
<translation>损失“{name}”不适用于此目标。可选的有：{choices}。</translation>
</message>
<message>
<source>Gradient descent</source>
<translation>梯度下降</translation>
</message>
<message>
<source>step = α·g</source>
<translation>更新量 = α·g</translation>
</message>
<message>
<source>Momentum</source>
<translation>动量法</translation>
</message>
<message>
<source>m ← 0.9·m + g;  step = α·m</source>
<translation>m ← 0.9·m + g;  更新量 = α·m</translation>
</message>
<message>
<source>RMSProp</source>
<translation>RMSProp</translation>
</message>
<message>
<source>step = α·g / √⟨g²⟩</source>
<translation>更新量 = α·g / √⟨g²⟩</translation>
</message>
<message>
<source>Adam</source>
<translation>Adam</translation>
</message>
<message>
<source>step = α·⟨g⟩ / √⟨g²⟩</source>
<translation>更新量 = α·⟨g⟩ / √⟨g²⟩</translation>
</message>
<message>
<source>AdamW</source>
<translation>AdamW</translation>
</message>
<message>
<source>step = α·(⟨g⟩ / √⟨g²⟩ + L2·w)</source>
<translation>更新量 = α·(⟨g⟩ / √⟨g²⟩ + L2·w)</translation>
</message>
<message>
<source>Levenberg-Marquardt</source>
<translation>Levenberg-Marquardt</translation>
</message>
<message>
<source>step = (JᵀJ + μ·I)⁻¹·Jᵀe</source>
<translation>更新量 = (JᵀJ + μ·I)⁻¹·Jᵀe</translation>
</message>
<message>
<source>“{name}” is not an optimiser. Choose from {choices}.</source>
<translation>“{name}”不是优化器。可选的有：{choices}。</translation>
</message>
<message>
<source>This model has already learnt from all the rows.</source>
<translation>此模型已经学习了所有行。</translation>
</message>
<message>
<source>This run does not fit its data.</source>
<translation>这次实验与它的数据不相符。</translation>
</message>
<message>
<source>More epochs</source>
<translation>增加轮次</translation>
</message>
<message>
<source>Training resumed</source>
<translation>继续训练</translation>
</message>
<message>
<source>With these settings the loss is not a finite number for every row.</source>
<translation>在当前设置下，有些行的损失不是有限的数。</translation>
</message>
<message>
<source>Best weights restored</source>
<translation>已恢复最佳权重</translation>
</message>
<message>
<source>{verdict} The best held-out weights, from epoch {epoch:,}, are kept.</source>
<translation>{verdict}已保留验证集上的最佳权重（第 {epoch:,} 轮）。</translation>
</message>
<message>
<source>Training diverged: at a learning rate of {rate} each step overshot further than the last. The last good weights, from update {update:,}, are kept. Try a smaller rate.</source>
<translation>训练发散：学习率为 {rate} 时，每一步都比上一步冲得更远。已保留最后一组正常的权重（第 {update:,} 次更新）。请试试更小的学习率。</translation>
</message>
<message>
<source>Finished {count:epoch|epochs}.</source>
<translation>已完成 {count:,} 轮。</translation>
</message>
<message>
<source>Reached the target error.</source>
<translation>已达到目标误差。</translation>
</message>
<message>
<source>Converged: no step lowers the loss any further.</source>
<translation>已收敛：损失无法再降低。</translation>
</message>
<message>
<source>The held-out loss has not improved for {count:epoch|epochs}.</source>
<translation>验证集损失已连续 {count:,} 轮没有改善。</translation>
</message>
<message>
<source>A network of {count:,} parameters</source>
<translation>有 {count:,} 个参数的网络</translation>
</message>
<message>
<source>The model learnt from another table. If that had rows which are held out here, the held-out scores flatter it.</source>
<translation>该模型是用另一张表训练的。如果那张表含有此处留出的行，留出集得分会偏乐观。</translation>
</message>
<message>
<source>Rows are no longer held out in whole groups.</source>
<translation>不再按整组留出数据行。</translation>
</message>
<message>
<source>Open…</source>
<translation>打开…</translation>
</message>
<message>
<source>Open data, a model or a project</source>
<translation>打开数据、模型或项目</translation>
</message>
<message>
<source>Paste cells as data</source>
<translation>将单元格粘贴为数据</translation>
</message>
<message>
<source>Import options…</source>
<translation>导入选项…</translation>
</message>
<message>
<source>Save project</source>
<translation>保存项目</translation>
</message>
<message>
<source>Save project as…</source>
<translation>项目另存为…</translation>
</message>
<message>
<source>Predict…</source>
<translation>预测…</translation>
</message>
<message>
<source>Use the function on another file, or on a typed row</source>
<translation>把函数用于另一个文件，或手动输入的一行</translation>
</message>
<message>
<source>Export…</source>
<translation>导出…</translation>
</message>
<message>
<source>Take the function away as parameters, code, a workbook or a report</source>
<translation>把函数导出为参数、代码、工作簿或报告</translation>
</message>
<message>
<source>Quit</source>
<translation>退出</translation>
</message>
<message>
<source>Undo</source>
<translation>撤销</translation>
</message>
<message>
<source>Redo</source>
<translation>重做</translation>
</message>
<message>
<source>Bring back all rows</source>
<translation>恢复所有行</translation>
</message>
<message>
<source>Upper view</source>
<translation>上方视图</translation>
</message>
<message>
<source>Lower view</source>
<translation>下方视图</translation>
</message>
<message>
<source>Network diagram</source>
<translation>网络结构图</translation>
</message>
<message>
<source>Train, or pause</source>
<translation>训练或暂停</translation>
</message>
<message>
<source>One batch back</source>
<translation>后退一个批次</translation>
</message>
<message>
<source>One batch</source>
<translation>一个批次</translation>
</message>
<message>
<source>Make one update, from the ringed rows</source>
<translation>用圈出的批次（batch）做一次更新（update）</translation>
</message>
<message>
<source>One epoch</source>
<translation>一个轮次</translation>
</message>
<message>
<source>Go on to the end of this pass over the training rows</source>
<translation>继续训练，直到这一轮（epoch）遍历完训练集</translation>
</message>
<message>
<source>Go back to the same random start</source>
<translation>回到同一个随机起点</translation>
</message>
<message>
<source>Slower</source>
<translation>减速</translation>
</message>
<message>
<source>Faster</source>
<translation>加速</translation>
</message>
<message>
<source>Let FitScope find the model. The arrow sets its time, size and kind</source>
<translation>让 FitScope 寻找模型。旁边的箭头可设置时间、大小和类型</translation>
</message>
<message>
<source>Sweep…</source>
<translation>扫描…</translation>
</message>
<message>
<source>Pause</source>
<translation>暂停</translation>
</message>
<message>
<source>Stop</source>
<translation>停止</translation>
</message>
<message>
<source>Undo: {step}</source>
<translation>撤销：{step}</translation>
</message>
<message>
<source>Redo: {step}</source>
<translation>重做：{step}</translation>
</message>
<message>
<source>Last time you were working on {name}.</source>
<translation>上次你在处理 {name}。</translation>
</message>
<message>
<source>Go on</source>
<translation>继续</translation>
</message>
<message>
<source>Copies of unsaved work take up {size:,.1f} GB.</source>
<translation>未保存工作的副本占用了 {size:,.1f} GB。</translation>
</message>
<message>
<source>Show</source>
<translation>查看</translation>
</message>
<message>
<source>Autosave is not working. {cause}</source>
<translation>自动保存无法进行。{cause}</translation>
</message>
<message>
<source>Cross-validating</source>
<translation>正在交叉验证</translation>
</message>
<message>
<source>Keys and about</source>
<translation>快捷键与关于</translation>
</message>
<message>
<source>Find a function in your data, and see how it is found.</source>
<translation>在数据中找到函数，并看清它是如何找到的。</translation>
</message>
<message>
<source>On a plot, drag to move, scroll to zoom, and double-click to go back. Click a point to leave its row out. Drag along the loss to go back in time.</source>
<translation>在图上拖动可平移，滚动可缩放，双击可复原。点击数据点可排除该行。沿损失曲线拖动可回到之前的时刻。</translation>
</message>
<message>
<source>Keys</source>
<translation>快捷键</translation>
</message>
<message>
<source>MIT licence. Built with Qt, pyqtgraph and NumPy.</source>
<translation>MIT 许可证。基于 Qt、pyqtgraph 和 NumPy 构建。</translation>
</message>
<message>
<source>Close</source>
<translation>关闭</translation>
</message>
<message>
<source>Close this dialog (Esc)</source>
<translation>关闭此对话框（Esc）</translation>
</message>
<message>
<source>Notes</source>
<translation>说明</translation>
</message>
<message>
<source>Saved {name} in {folder}.</source>
<translation>已将 {name} 保存到 {folder}。</translation>
</message>
<message>
<source>This model has not been trained yet: its weights are random.</source>
<translation>此模型尚未训练，权重是随机的。</translation>
</message>
<message>
<source>This is the model as it was when the dialog opened.</source>
<translation>这是打开对话框那一刻的模型。</translation>
</message>
<message>
<source>The model of {data}, with {count:parameter|parameters}.</source>
<translation>{data} 的模型，共 {count:,} 个参数。</translation>
</message>
<message>
<source>Each input's fair share (its Shapley value) of the change from the typical row. The shares add up to that change. They describe the model, and need not be causes.</source>
<translation>相对于典型行的变化中，每个输入应得的份额（Shapley 值）。各份额之和等于这一变化。它们描述的是模型，未必是因果关系。</translation>
</message>
<message>
<source>What moved it</source>
<translation>各输入的影响</translation>
</message>
<message>
<source>{count:other|others}</source>
<translation>其他 {count:,} 个</translation>
</message>
<message>
<source>Something went wrong</source>
<translation>出错了</translation>
</message>
<message>
<source>Details</source>
<translation>详细信息</translation>
</message>
<message>
<source>Copy the details</source>
<translation>复制详细信息</translation>
</message>
<message>
<source>For a bug report</source>
<translation>用于报告问题</translation>
</message>
<message>
<source>This is a fault in FitScope. Your work is still open, and you can save it.</source>
<translation>这是 FitScope 自身的故障。你的工作仍然打开着，可以保存。</translation>
</message>
<message>
<source>Draw points</source>
<translation>绘制数据点</translation>
</message>
<message>
<source>Erase</source>
<translation>擦除</translation>
</message>
<message>
<source>Remove the points that you click or drag over</source>
<translation>删除点击或拖过的点</translation>
</message>
<message>
<source>Take back the last stroke (Ctrl+Z)</source>
<translation>撤销上一笔（Ctrl+Z）</translation>
</message>
<message>
<source>Clear</source>
<translation>清空</translation>
</message>
<message>
<source>Remove all the points</source>
<translation>删除所有点</translation>
</message>
<message>
<source>Type a point instead of drawing it</source>
<translation>输入坐标来添加点</translation>
</message>
<message>
<source>Add</source>
<translation>添加</translation>
</message>
<message>
<source>Add the point that you typed</source>
<translation>添加输入的点</translation>
</message>
<message>
<source>Open the points as data</source>
<translation>把这些点作为数据打开</translation>
</message>
<message>
<source>Use these points</source>
<translation>使用这些点</translation>
</message>
<message>
<source>Click to add a point, or drag to draw a row of them.</source>
<translation>点击添加一个点，拖动画出一串点。</translation>
</message>
<message>
<source>The points that you have drawn</source>
<translation>已绘制的点</translation>
</message>
<message>
<source>x and y must be between 0 and {limit:g}.</source>
<translation>x 和 y 必须在 0 到 {limit:g} 之间。</translation>
</message>
<message>
<source>{count:point|points}</source>
<translation>{count:,} 个点</translation>
</message>
<message>
<source>Drawn points</source>
<translation>绘制的点</translation>
</message>
<message>
<source>Animated GIF</source>
<translation>GIF 动图</translation>
</message>
<message>
<source>The fit and the loss through this training run, for a slide or a web page.</source>
<translation>本次训练中拟合与损失的变化过程，可用于幻灯片或网页。</translation>
</message>
<message>
<source>To use elsewhere</source>
<translation>在别处使用</translation>
</message>
<message>
<source>To hand in or show</source>
<translation>提交或展示</translation>
</message>
<message>
<source>Export</source>
<translation>导出</translation>
</message>
<message>
<source>Preview</source>
<translation>预览</translation>
</message>
<message>
<source>Copy</source>
<translation>复制</translation>
</message>
<message>
<source>Put the whole text on the clipboard</source>
<translation>把全文复制到剪贴板</translation>
</message>
<message>
<source>Save…</source>
<translation>保存…</translation>
</message>
<message>
<source>Write it to a file (Enter)</source>
<translation>写入文件（Enter）</translation>
</message>
<message>
<source>Working it out…</source>
<translation>正在计算…</translation>
</message>
<message>
<source>Copied</source>
<translation>已复制</translation>
</message>
<message>
<source>{name} is saved once the replay ends.</source>
<translation>回放结束后即保存 {name}。</translation>
</message>
<message>
<source>Formats</source>
<translation>格式</translation>
</message>
<message>
<source>The preview ends here. Copy and Save give all of it.</source>
<translation>预览到此为止。“复制”和“保存”会给出全部内容。</translation>
</message>
<message>
<source>PNG image</source>
<translation>PNG 图像</translation>
</message>
<message>
<source>SVG drawing</source>
<translation>SVG 矢量图</translation>
</message>
<message>
<source>PDF document</source>
<translation>PDF 文档</translation>
</message>
<message>
<source>Where the axis ends, in the data's units</source>
<translation>坐标轴的端点，使用数据本身的单位</translation>
</message>
<message>
<source>Write a date as in 2024-03-31, or 2024-03-31 14:30.</source>
<translation>请按 2024-03-31 或 2024-03-31 14:30 的格式输入日期。</translation>
</message>
<message>
<source>A log axis holds only values above zero.</source>
<translation>对数坐标轴只能显示大于零的值。</translation>
</message>
<message>
<source>An axis must end above its start.</source>
<translation>坐标轴的终点必须大于起点。</translation>
</message>
<message>
<source>Axis label</source>
<translation>轴标题</translation>
</message>
<message>
<source>What is written along the axis</source>
<translation>写在坐标轴旁的文字</translation>
</message>
<message>
<source>Range</source>
<translation>范围</translation>
</message>
<message>
<source>End of the range</source>
<translation>范围终点</translation>
</message>
<message>
<source>Equal steps along the axis are equal factors</source>
<translation>坐标轴上相等的距离表示相等的倍数</translation>
</message>
<message>
<source>Save as a figure</source>
<translation>保存为插图</translation>
</message>
<message>
<source>The whole view, as on the screen</source>
<translation>整个视图（与屏幕相同）</translation>
</message>
<message>
<source>Plot</source>
<translation>图表</translation>
</message>
<message>
<source>What the figure shows</source>
<translation>插图显示的内容</translation>
</message>
<message>
<source>Format</source>
<translation>格式</translation>
</message>
<message>
<source>SVG and PDF stay sharp at any size</source>
<translation>SVG 和 PDF 在任何尺寸下都保持清晰</translation>
</message>
<message>
<source>In millimetres. A journal's column is about 90 wide, and its page about 180.</source>
<translation>单位为毫米。期刊单栏宽约 90，通栏宽约 180。</translation>
</message>
<message>
<source>Size</source>
<translation>大小</translation>
</message>
<message>
<source>Height</source>
<translation>高度</translation>
</message>
<message>
<source>Font size</source>
<translation>字号</translation>
</message>
<message>
<source>The size of the labels in points. Lines and points grow with it.</source>
<translation>文字的大小，单位为磅。线条和数据点随之缩放。</translation>
</message>
<message>
<source>Pixels to the inch</source>
<translation>每英寸的像素数</translation>
</message>
<message>
<source>Resolution</source>
<translation>分辨率</translation>
</message>
<message>
<source>Title</source>
<translation>标题</translation>
</message>
<message>
<source>What is written above the figure</source>
<translation>写在插图上方的文字</translation>
</message>
<message>
<source>None</source>
<translation>无</translation>
</message>
<message>
<source>Legend</source>
<translation>图例</translation>
</message>
<message>
<source>Name the series. Those hidden in the window stay out.</source>
<translation>标出各系列的名称。在窗口中隐藏的系列不会出现。</translation>
</message>
<message>
<source>Draw faint lines from the ticks</source>
<translation>沿刻度画出浅色网格线</translation>
</message>
<message>
<source>Grid</source>
<translation>网格</translation>
</message>
<message>
<source>X axis</source>
<translation>X 轴</translation>
</message>
<message>
<source>Y axis</source>
<translation>Y 轴</translation>
</message>
<message>
<source>Choose a file for the figure</source>
<translation>选择保存插图的文件</translation>
</message>
<message>
<source>{width:,} × {height:,} pixels</source>
<translation>{width:,} × {height:,} 像素</translation>
</message>
<message>
<source>Save the picture</source>
<translation>保存图片</translation>
</message>
<message>
<source>That is over 100 million pixels. Lower the size or the resolution.</source>
<translation>像素数超过一亿。请减小尺寸或降低分辨率。</translation>
</message>
<message>
<source>Data, models and projects</source>
<translation>数据、模型和项目</translation>
</message>
<message>
<source>All files</source>
<translation>所有文件</translation>
</message>
<message>
<source>Replaying the run</source>
<translation>正在回放训练过程</translation>
</message>
<message>
<source>Epoch {epoch:,} · update {update:,}</source>
<translation>第 {epoch:,} 轮 · 第 {update:,} 次更新</translation>
</message>
<message>
<source>There is no training to show yet. Train the network, and then come back. The automatic fit's search cannot be replayed.</source>
<translation>还没有可展示的训练过程。请先训练网络再回来。自动拟合的搜索过程无法回放。</translation>
</message>
<message>
<source>the pasted cells</source>
<translation>粘贴的单元格</translation>
</message>
<message>
<source>Import {name}</source>
<translation>导入 {name}</translation>
</message>
<message>
<source>Reading</source>
<translation>正在读取</translation>
</message>
<message>
<source>Go on with what is shown (Enter)</source>
<translation>使用当前显示的内容（Enter）</translation>
</message>
<message>
<source>Use this table</source>
<translation>使用此表格</translation>
</message>
<message>
<source>Forget every correction</source>
<translation>放弃所有更正</translation>
</message>
<message>
<source>Guess again</source>
<translation>重新识别</translation>
</message>
<message>
<source>How it is read</source>
<translation>读取方式</translation>
</message>
<message>
<source>The table as read</source>
<translation>读取到的表格</translation>
</message>
<message>
<source>The file</source>
<translation>文件</translation>
</message>
<message>
<source>The table</source>
<translation>表格</translation>
</message>
<message>
<source>Reading…</source>
<translation>正在读取…</translation>
</message>
<message>
<source>The file cannot be read this way.</source>
<translation>无法按这种方式读取文件。</translation>
</message>
<message>
<source>Lines {first:,} to {last:,}</source>
<translation>第 {first:,} 至 {last:,} 行</translation>
</message>
<message>
<source>{count:row|rows}</source>
<translation>{count:,} 行</translation>
</message>
<message>
<source>{count:column|columns}</source>
<translation>{count:,} 列</translation>
</message>
<message>
<source>{count:unusable cell|unusable cells}</source>
<translation>{count:,} 个单元格无法使用</translation>
</message>
<message>
<source>Other…</source>
<translation>其他…</translation>
</message>
<message>
<source>Automatic</source>
<translation>自动</translation>
</message>
<message>
<source>Read the whole file this way</source>
<translation>按这种方式读取整个文件</translation>
</message>
<message>
<source>The lines of the file</source>
<translation>文件的各行</translation>
</message>
<message>
<source>Skipped: {reason}</source>
<translation>已跳过：{reason}</translation>
</message>
<message>
<source>Names</source>
<translation>列名</translation>
</message>
<message>
<source>Units</source>
<translation>单位</translation>
</message>
<message>
<source>Find an input</source>
<translation>查找输入</translation>
</message>
<message>
<source>Type part of its name</source>
<translation>输入名称的一部分</translation>
</message>
<message>
<source>{count:more input is|more inputs are} out of sight, and still used.</source>
<translation>另有 {count:,} 个输入未显示，但仍会使用。</translation>
</message>
<message>
<source>Copy the picture</source>
<translation>复制图片</translation>
</message>
<message>
<source>Save as a figure…</source>
<translation>保存为插图…</translation>
</message>
<message>
<source>The picture is on the clipboard.</source>
<translation>图片已复制到剪贴板。</translation>
</message>
<message>
<source>A file</source>
<translation>文件</translation>
</message>
<message>
<source>Predict each row of a file, or of pasted cells</source>
<translation>预测文件或所粘贴单元格的每一行</translation>
</message>
<message>
<source>One row</source>
<translation>单行</translation>
</message>
<message>
<source>Type the inputs, and see what moves the prediction</source>
<translation>键入各输入，查看是什么改变了预测值</translation>
</message>
<message>
<source>Find the inputs that give the output you want</source>
<translation>寻找能得到所需输出的输入</translation>
</message>
<message>
<source>Solve</source>
<translation>求解</translation>
</message>
<message>
<source>Forecast</source>
<translation>预报</translation>
</message>
<message>
<source>Go on from the latest values of a series</source>
<translation>从序列的最新值向后延伸</translation>
</message>
<message>
<source>What to predict</source>
<translation>预测对象</translation>
</message>
<message>
<source>These answers mean nothing yet. Close this, and press Train or Auto fit first.</source>
<translation>这些结果目前没有意义。请先关闭此窗口，再按“训练”或“自动拟合”。</translation>
</message>
<message>
<source>A table with the model's input columns, in any order</source>
<translation>包含模型各输入列的表格，顺序不限</translation>
</message>
<message>
<source>Choose a file…</source>
<translation>选择文件…</translation>
</message>
<message>
<source>Another file…</source>
<translation>换一个文件…</translation>
</message>
<message>
<source>Predict cells copied from a spreadsheet, with their headings (Ctrl+V)</source>
<translation>预测从电子表格复制的单元格，需带表头（Ctrl+V）</translation>
</message>
<message>
<source>Paste cells</source>
<translation>粘贴单元格</translation>
</message>
<message>
<source>See and correct how the file is read</source>
<translation>查看并更正文件的读取方式</translation>
</message>
<message>
<source>Save predictions…</source>
<translation>保存预测值…</translation>
</message>
<message>
<source>Write this table as a CSV file</source>
<translation>把此表格保存为 CSV 文件</translation>
</message>
<message>
<source>Each row of the file gets a prediction. Its columns are matched by name.</source>
<translation>文件的每一行都会得到一个预测值。各列按名称匹配。</translation>
</message>
<message>
<source>Predict another file</source>
<translation>预测另一个文件</translation>
</message>
<message>
<source>Only the predictions</source>
<translation>仅预测值</translation>
</message>
<message>
<source>Keep only what names the rows, and use the target's own name, as for a submission</source>
<translation>只保留行的标识，并沿用目标的列名，便于提交作业</translation>
</message>
<message>
<source>Name of the predicted column</source>
<translation>预测列的名称</translation>
</message>
<message>
<source>Its heading in the saved file. For several targets, put commas between the names.</source>
<translation>它在保存的文件中的列名。有多个目标时，用英文逗号分隔。</translation>
</message>
<message>
<source>90% intervals</source>
<translation>90% 区间</translation>
</message>
<message>
<source>Add columns that say how sure it is</source>
<translation>增加表示把握程度的列</translation>
</message>
<message>
<source>A column of flags</source>
<translation>提示列</translation>
</message>
<message>
<source>Say in each row why it deserves less trust, if it does</source>
<translation>对不太可信的行，注明原因</translation>
</message>
<message>
<source>Output</source>
<translation>输出</translation>
</message>
<message>
<source>The predictions</source>
<translation>预测结果</translation>
</message>
<message>
<source>Predict a file</source>
<translation>预测文件</translation>
</message>
<message>
<source>The clipboard holds no text. Copy some cells first.</source>
<translation>剪贴板中没有文本。请先复制一些单元格。</translation>
</message>
<message>
<source>Opening {name}</source>
<translation>正在打开 {name}</translation>
</message>
<message>
<source>The file can be read in two ways. See Import options.</source>
<translation>此文件有两种读法。请查看“导入选项”。</translation>
</message>
<message>
<source>Only {columns}</source>
<translation>仅 {columns}</translation>
</message>
<message>
<source>Class probabilities</source>
<translation>各类别的概率</translation>
</message>
<message>
<source>Too few rows are held out to work out an interval.</source>
<translation>验证集行数太少，无法计算区间。</translation>
</message>
<message>
<source>CSV file</source>
<translation>CSV 文件</translation>
</message>
<message>
<source>Save the predictions</source>
<translation>保存预测值</translation>
</message>
<message>
<source>Columns to keep</source>
<translation>要保留的列</translation>
</message>
<message>
<source>They are written before the predictions</source>
<translation>这些列写在预测值之前</translation>
</message>
<message>
<source>Keep every column</source>
<translation>保留所有列</translation>
</message>
<message>
<source>Keep no column</source>
<translation>不保留任何列</translation>
</message>
<message>
<source>How many rows to forecast</source>
<translation>要预报多少行</translation>
</message>
<message>
<source>Steps ahead</source>
<translation>预报步数</translation>
</message>
<message>
<source>The column that puts the rows in order</source>
<translation>决定各行先后的列</translation>
</message>
<message>
<source>Time</source>
<translation>时间</translation>
</message>
<message>
<source>Series</source>
<translation>序列</translation>
</message>
<message>
<source>The column that tells several series in one table apart</source>
<translation>区分同一表格中多个序列的列</translation>
</message>
<message>
<source>Known beforehand</source>
<translation>事先已知</translation>
</message>
<message>
<source>A column whose future values you can give, such as the kind of day</source>
<translation>你能给出未来值的列，例如日期的类型</translation>
</message>
<message>
<source>Find the model that would have forecast the past best, and make it the project's</source>
<translation>找出对过去预报得最好的模型，并用作项目的模型</translation>
</message>
<message>
<source>Save forecast…</source>
<translation>保存预报…</translation>
</message>
<message>
<source>The forecast</source>
<translation>预报结果</translation>
</message>
<message>
<source>What comes next in {name}?</source>
<translation>{name} 接下来会怎样？</translation>
</message>
<message>
<source>A forecast goes on from the data. Open the model's data first.</source>
<translation>预报要从数据接着往下推。请先打开模型的数据。</translation>
</message>
<message>
<source>Choose a column of numbers to predict, to forecast it.</source>
<translation>要作预报，请选择一列数字作为预测目标。</translation>
</message>
<message>
<source>Press Forecast. FitScope tries models on the series' own past, and chooses the lags, the season and the scale that would have forecast it best.</source>
<translation>点击“预报”。FitScope 会在序列自己的历史上试验各种模型，选出预报得最好的滞后、周期和尺度。</translation>
</message>
<message>
<source>The order of the rows</source>
<translation>行的顺序</translation>
</message>
<message>
<source>Only one</source>
<translation>只有一个</translation>
</message>
<message>
<source>Backtesting</source>
<translation>正在回测</translation>
</message>
<message>
<source>Double-click a value in the table to change it.</source>
<translation>双击表格中的值即可修改。</translation>
</message>
<message>
<source>Find the best model</source>
<translation>寻找最佳模型</translation>
</message>
<message>
<source>“{text}” is not one of the values of “{name}”.</source>
<translation>“{text}”不是“{name}”的取值之一。</translation>
</message>
<message>
<source>Save the forecast</source>
<translation>保存预报</translation>
</message>
<message>
<source>Months ahead</source>
<translation>预报月数</translation>
</message>
<message>
<source>Quarters ahead</source>
<translation>预报季度数</translation>
</message>
<message>
<source>Years ahead</source>
<translation>预报年数</translation>
</message>
<message>
<source>Days ahead</source>
<translation>预报天数</translation>
</message>
<message>
<source>Hours ahead</source>
<translation>预报小时数</translation>
</message>
<message>
<source>Weeks ahead</source>
<translation>预报周数</translation>
</message>
<message>
<source>The latest values and the forecast</source>
<translation>最新值和预报</translation>
</message>
<message>
<source>Actual</source>
<translation>实际值</translation>
</message>
<message>
<source>The target that the bars are about</source>
<translation>条形图所针对的目标</translation>
</message>
<message>
<source>The latest values, which predict the next row</source>
<translation>最新的值，用来预测下一行</translation>
</message>
<message>
<source>trained on {low} to {high}</source>
<translation>训练范围：{low} 至 {high}</translation>
</message>
<message>
<source>(missing)</source>
<translation>（缺失）</translation>
</message>
<message>
<source>One of the categories seen in training</source>
<translation>训练时见过的类别之一</translation>
</message>
<message>
<source>It starts at a typical value. Left empty, it counts as missing.</source>
<translation>初始为典型值。留空视为缺失。</translation>
</message>
<message>
<source>From the typical row's {value}:</source>
<translation>相对于典型行的 {value}：</translation>
</message>
<message>
<source>From the typical row's {share:.1%} for {name}:</source>
<translation>相对于典型行属于 {name} 的概率 {share:.1%}：</translation>
</message>
<message>
<source>This is the typical row. Change an input to see how much it matters.</source>
<translation>这是典型行。改动一个输入，看看它的影响有多大。</translation>
</message>
<message>
<source>Take care: {reason}.</source>
<translation>注意：{reason}。</translation>
</message>
<message>
<source>90% interval: {low} to {high}</source>
<translation>90% 区间：{low} 至 {high}</translation>
</message>
<message>
<source>{name}: {share:.1%}</source>
<translation>{name}：{share:.1%}</translation>
</message>
<message>
<source>A target, or a class's probability</source>
<translation>某个目标，或某个类别的概率</translation>
</message>
<message>
<source>What to solve for</source>
<translation>求解对象</translation>
</message>
<message>
<source>equal to</source>
<translation>等于</translation>
</message>
<message>
<source>highest</source>
<translation>最大</translation>
</message>
<message>
<source>lowest</source>
<translation>最小</translation>
</message>
<message>
<source>Find the inputs that give a value, or the highest or the lowest output</source>
<translation>寻找使输出等于给定值、达到最大或最小的输入</translation>
</message>
<message>
<source>Goal</source>
<translation>求解目标</translation>
</message>
<message>
<source>The output that you want</source>
<translation>你想要的输出</translation>
</message>
<message>
<source>Value to reach</source>
<translation>要达到的值</translation>
</message>
<message>
<source>Near the data</source>
<translation>贴近数据</translation>
</message>
<message>
<source>Keep to combinations like the training rows. Elsewhere the model only guesses.</source>
<translation>只考虑与训练行相似的组合。在别处，模型只是在猜。</translation>
</message>
<message>
<source>Lower limit</source>
<translation>下限</translation>
</message>
<message>
<source>Set to</source>
<translation>固定为</translation>
</message>
<message>
<source>Upper limit</source>
<translation>上限</translation>
</message>
<message>
<source>(each)</source>
<translation>（每个）</translation>
</message>
<message>
<source>Solve for each category, or for one</source>
<translation>对每个类别求解，或只对其中一个</translation>
</message>
<message>
<source>Left empty, it is the end of the training range.</source>
<translation>留空则取训练范围的端点。</translation>
</message>
<message>
<source>Hold it at a value. Left empty, it is solved for.</source>
<translation>把它固定为某个值。留空则对它求解。</translation>
</message>
<message>
<source>Lowest {name}</source>
<translation>{name} 的下限</translation>
</message>
<message>
<source>Highest {name}</source>
<translation>{name} 的上限</translation>
</message>
<message>
<source>free</source>
<translation>待求</translation>
</message>
<message>
<source>The best measured within these limits is {value}, on line {line}.</source>
<translation>此范围内实测的最佳值为 {value}，在第 {line} 行。</translation>
</message>
<message>
<source>Cancel</source>
<translation>取消</translation>
</message>
<message>
<source>Unsaved work</source>
<translation>未保存的工作</translation>
</message>
<message>
<source>Delete the selected copies</source>
<translation>删除选中的副本</translation>
</message>
<message>
<source>Remove…</source>
<translation>删除…</translation>
</message>
<message>
<source>Go on with this work</source>
<translation>继续这项工作</translation>
</message>
<message>
<source>A copy stays until you save its work or remove it.</source>
<translation>副本会一直保留，直到你保存这项工作或删除它。</translation>
</message>
<message>
<source>Last changed</source>
<translation>修改时间</translation>
</message>
<message>
<source>Remove {count:copy|copies} of unsaved work for good?</source>
<translation>要永久删除 {count:,} 份未保存工作的副本吗？</translation>
</message>
<message>
<source>Remove</source>
<translation>删除</translation>
</message>
<message>
<source>Solution</source>
<translation>解</translation>
</message>
<message>
<source>Put the solutions on the clipboard as cells, with every digit</source>
<translation>把各个解以单元格形式复制到剪贴板，保留全部位数</translation>
</message>
<message>
<source>Solutions</source>
<translation>各个解</translation>
</message>
<message>
<source>The prediction along the free input</source>
<translation>预测值随待求输入的变化</translation>
</message>
<message>
<source>{count:solution|solutions}</source>
<translation>{count:,} 个解</translation>
</message>
<message>
<source>set</source>
<translation>已固定</translation>
</message>
<message>
<source>An empty or a full bar means that a limit holds the input back</source>
<translation>条形为空或已满，表示该输入受到了上下限的约束</translation>
</message>
<message>
<source>Within its limits</source>
<translation>在范围中的位置</translation>
</message>
<message>
<source>the limit</source>
<translation>范围端点</translation>
</message>
<message>
<source>The 90% interval allows from {low} to {high}</source>
<translation>90% 区间允许的范围：{low} 到 {high}</translation>
</message>
<message>
<source>Your unsaved work on {name} is back.</source>
<translation>已恢复 {name} 中未保存的工作。</translation>
</message>
<message>
<source>{count:cell|cells} could not be read, and count as missing.</source>
<translation>有 {count:,} 个单元格无法读取，视为缺失。</translation>
</message>
<message>
<source>Examples</source>
<translation>示例</translation>
</message>
<message>
<source>Draw points…</source>
<translation>绘制数据点…</translation>
</message>
<message>
<source>Lessons</source>
<translation>课程</translation>
</message>
<message>
<source>Open recent</source>
<translation>最近打开</translation>
</message>
<message>
<source>Recover unsaved work</source>
<translation>恢复未保存的工作</translation>
</message>
<message>
<source>Picture</source>
<translation>图片</translation>
</message>
<message>
<source>&amp;File</source>
<translation>文件(&amp;F)</translation>
</message>
<message>
<source>&amp;Edit</source>
<translation>编辑(&amp;E)</translation>
</message>
<message>
<source>&amp;Train</source>
<translation>训练(&amp;T)</translation>
</message>
<message>
<source>&amp;Learn</source>
<translation>学习(&amp;L)</translation>
</message>
<message>
<source>&amp;Help</source>
<translation>帮助(&amp;H)</translation>
</message>
<message>
<source>Auto fit's limits</source>
<translation>自动拟合的限制</translation>
</message>
<message>
<source>{count:second|seconds}</source>
<translation>{count:,} 秒</translation>
</message>
<message>
<source>At most {n:,} parameters</source>
<translation>最多 {n:,} 个参数</translation>
</message>
<message>
<source>Network or formula</source>
<translation>网络或公式</translation>
</message>
<message>
<source>Network only</source>
<translation>仅网络</translation>
</message>
<message>
<source>Formula only</source>
<translation>仅公式</translation>
</message>
<message>
<source>{setting}: {value}</source>
<translation>{setting}：{value}</translation>
</message>
<message>
<source>More time tries more models, and larger ones</source>
<translation>时间越长，尝试的模型越多、越大</translation>
</message>
<message>
<source>A small model is easier to read, and fits into firmware or a spreadsheet</source>
<translation>小模型更易读，也能放进固件或电子表格</translation>
</message>
<message>
<source>No limit</source>
<translation>不限</translation>
</message>
<message>
<source>Given both, it prefers a formula that is as good</source>
<translation>两者皆可时，效果相当则优先选公式</translation>
</message>
<message>
<source>Kind</source>
<translation>类型</translation>
</message>
<message>
<source>As the system</source>
<translation>跟随系统</translation>
</message>
<message>
<source>Dark</source>
<translation>深色</translation>
</message>
<message>
<source>Light</source>
<translation>浅色</translation>
</message>
<message>
<source>Theme</source>
<translation>主题</translation>
</message>
<message>
<source>Language</source>
<translation>语言</translation>
</message>
<message>
<source>Presentation mode</source>
<translation>演示模式</translation>
</message>
<message>
<source>Upper view alone</source>
<translation>只显示上方视图</translation>
</message>
<message>
<source>Runs in the large view</source>
<translation>在大视图中显示实验</translation>
</message>
<message>
<source>Reset the layout</source>
<translation>重置布局</translation>
</message>
<message>
<source>&amp;View</source>
<translation>视图(&amp;V)</translation>
</message>
<message>
<source>Nothing yet</source>
<translation>暂无</translation>
</message>
<message>
<source>This project: {title}</source>
<translation>本项目：{title}</translation>
</message>
<message>
<source>Edit the lesson</source>
<translation>编辑课程</translation>
</message>
<message>
<source>Write a lesson</source>
<translation>编写课程</translation>
</message>
<message>
<source>All unsaved work…</source>
<translation>全部未保存的工作…</translation>
</message>
<message>
<source>Dismiss</source>
<translation>忽略</translation>
</message>
<message>
<source>Hide this advice</source>
<translation>隐藏这条建议</translation>
</message>
<message>
<source>Change the data as suggested. This can be undone.</source>
<translation>按建议更改数据。可以撤销。</translation>
</message>
<message>
<source>Train afresh with this change. The present run is kept under Runs.</source>
<translation>按此更改重新训练。当前结果保留在“实验”中。</translation>
</message>
<message>
<source>A rare class is seldom the likelier one. A lower threshold for it finds more.</source>
<translation>少见的类别很少成为概率较高的一方。降低它的阈值可以找出更多。</translation>
</message>
<message>
<source>Move the threshold</source>
<translation>调整阈值</translation>
</message>
<message>
<source>The column that the function should give</source>
<translation>函数应当给出的那一列</translation>
</message>
<message>
<source>Rows kept out of training, to show how the function does on data it has not seen</source>
<translation>不参与训练的行，用来检验函数在未见过的数据上的表现</translation>
</message>
<message>
<source>A guess. Is this the column to predict?</source>
<translation>这是猜测的。要预测的是这一列吗？</translation>
</message>
<message>
<source>What was skipped, assumed or left out</source>
<translation>跳过、假定或排除了什么</translation>
</message>
<message>
<source>More</source>
<translation>更多</translation>
</message>
<message>
<source>Series, classes, the split and scaling</source>
<translation>时间序列、类别、数据划分和标准化</translation>
</message>
<message>
<source>As</source>
<translation>类型</translation>
</message>
<message>
<source>Regression gives a number; classification gives one of some classes</source>
<translation>回归给出一个数值；分类给出若干类别之一</translation>
</message>
<message>
<source>A class</source>
<translation>类别</translation>
</message>
<message>
<source>A number</source>
<translation>数值</translation>
</message>
<message>
<source>For a series: predict each row from so many rows before it, in order of date</source>
<translation>用于时间序列：按日期排序，用之前的这么多行来预测每一行</translation>
</message>
<message>
<source>none</source>
<translation>无</translation>
</message>
<message>
<source>Hold out what the model will meet in use</source>
<translation>留出的数据应与模型实际会遇到的相似</translation>
</message>
<message>
<source>Groups of</source>
<translation>分组依据</translation>
</message>
<message>
<source>Rows with the same value here stay on one side</source>
<translation>此列取值相同的行会分在同一侧</translation>
</message>
<message>
<source>After</source>
<translation>晚于</translation>
</message>
<message>
<source>Rows later than this date are held out</source>
<translation>晚于此日期的行留作验证集</translation>
</message>
<message>
<source>Scale the data</source>
<translation>标准化数据</translation>
</message>
<message>
<source>Train on columns of mean 0 and spread 1, which is much easier. Switch it off to check a step by hand. Results are in the data's own units either way.</source>
<translation>把各列变为均值 0、标准差 1，训练会容易得多。要手算核对某一步时可将其关闭。无论开关，结果都采用数据的原始单位。</translation>
</message>
<message>
<source>{reason}.</source>
<translation>{reason}。</translation>
</message>
<message>
<source>{count:note|notes}</source>
<translation>{count:,} 条说明</translation>
</message>
<message>
<source>Count as a number</source>
<translation>当作数值</translation>
</message>
<message>
<source>Count them again</source>
<translation>重新计入</translation>
</message>
<message>
<source>Use these cells as they are written. This can be undone.</source>
<translation>按原样使用这些单元格。可以撤销。</translation>
</message>
<message>
<source>A model without its data. Open a file with its columns to train it further.</source>
<translation>此模型不含数据。打开包含相应列的文件即可继续训练。</translation>
</message>
<message>
<source>{rows:row|rows}, none held out</source>
<translation>{rows:,} 行，无验证集</translation>
</message>
<message>
<source>{train:,} rows train, {held:,} held out at random</source>
<translation>{train:,} 行用于训练，随机留出 {held:,} 行验证</translation>
</message>
<message>
<source>{train:,} rows train, {held:,} held out</source>
<translation>训练集 {train:,} 行，验证集 {held:,} 行</translation>
</message>
<message>
<source>A function of x, such as sin(2*x) + x^2/4</source>
<translation>x 的函数，如 sin(2*x) + x^2/4</translation>
</message>
<message>
<source>The smallest x</source>
<translation>x 的最小值</translation>
</message>
<message>
<source>x from, to</source>
<translation>x 的范围</translation>
</message>
<message>
<source>The largest x</source>
<translation>x 的最大值</translation>
</message>
<message>
<source>How far the points scatter about the true function</source>
<translation>数据点偏离真实函数的程度</translation>
</message>
<message>
<source>Noise</source>
<translation>噪声</translation>
</message>
<message>
<source>How many points there are</source>
<translation>数据点的个数</translation>
</message>
<message>
<source>Diagram of the network</source>
<translation>网络结构图</translation>
</message>
<message>
<source>Drag up or down to change it, or double-click to type.</source>
<translation>上下拖动可修改，双击可输入。</translation>
</message>
<message>
<source>The size of layer {layer}'s gradient, on a log scale: {size}. Step has more, under Layers.</source>
<translation>第 {layer} 层梯度的大小（对数刻度）：{size}。详见“单步”中的“各层”。</translation>
</message>
<message>
<source>Once Tab has reached the diagram, the arrows choose an edge or a neuron, + and − change it, and Enter lets you type.</source>
<translation>用 Tab 键移到网络图后，方向键选择连线或神经元，+ 和 − 修改它，按 Enter 可输入。</translation>
</message>
<message>
<source>Violet edges are positive weights and orange ones negative. Bolder is larger.</source>
<translation>紫色连线是正权重，橙色是负权重。线越粗，绝对值越大。</translation>
</message>
<message>
<source>Saturated: every row lands where it is flat, so it has stopped learning.</source>
<translation>饱和：每一行都落在它的平坦段，因此它已停止学习。</translation>
</message>
<message>
<source>Dead: it is off for every row, so it has stopped learning.</source>
<translation>失活：它对每一行都不激活，因此已停止学习。</translation>
</message>
<message>
<source>Judged on a sample of {count:row|rows}.</source>
<translation>依据 {count:,} 行样本判断。</translation>
</message>
<message>
<source>Size of each layer's gradient</source>
<translation>各层梯度的大小</translation>
</message>
<message>
<source>Type a value, and press Enter</source>
<translation>输入数值后按 Enter</translation>
</message>
<message>
<source>Scaled, as in Step. In the data's units: {value}</source>
<translation>已标准化，同“单步”。按数据的单位：{value}</translation>
</message>
<message>
<source>Pick a curve, or type a formula or a word such as EC50. It is fitted at once.</source>
<translation>选一条曲线，或输入公式、关键词（如 EC50），即可立即拟合。</translation>
</message>
<message>
<source>Choose from the well-known curves</source>
<translation>从常用曲线中选择</translation>
</message>
<message>
<source>Curves</source>
<translation>曲线库</translation>
</message>
<message>
<source>Searching for the parameters</source>
<translation>正在搜索参数</translation>
</message>
<message>
<source>Give up the search, and keep the present model</source>
<translation>放弃搜索，保留当前模型</translation>
</message>
<message>
<source>The column that x stands for</source>
<translation>x 所代表的列</translation>
</message>
<message>
<source>x is</source>
<translation>x 代表</translation>
</message>
<message>
<source>Give each value of this column a curve, with parameters of its own</source>
<translation>为此列的每个取值各拟合一条曲线，各有自己的参数</translation>
</message>
<message>
<source>Groups</source>
<translation>分组</translation>
</message>
<message>
<source>The group whose parameters are listed</source>
<translation>要列出哪一组的参数</translation>
</message>
<message>
<source>± error, 95% interval</source>
<translation>± 标准误，95% 区间</translation>
</message>
<message>
<source>Search for the best parameters again, and go on by Levenberg-Marquardt</source>
<translation>重新搜索最佳参数，并改用 Levenberg-Marquardt</translation>
</message>
<message>
<source>This is not the best fit, so there are no errors yet. Train to descend.</source>
<translation>当前不是最佳拟合，因此还没有标准误。开始训练即可下降。</translation>
</message>
<message>
<source>This is a local minimum: other values fit better.</source>
<translation>这是局部极小值：其他取值拟合得更好。</translation>
</message>
<message>
<source>Formula to fit</source>
<translation>要拟合的公式</translation>
</message>
<message>
<source>Type a formula, and press Enter. Names of columns are its inputs, and x is the one input; all other names are parameters. No starting values are needed.</source>
<translation>输入公式后按回车。列名是输入，x 代表唯一的输入；其他名称都是参数。无需初始值。</translation>
</message>
<message>
<source>The function. Its coloured symbols are the parameters that the fit finds.</source>
<translation>这就是函数。彩色符号是要拟合的参数。</translation>
</message>
<message>
<source>The formula, typeset</source>
<translation>排版后的公式</translation>
</message>
<message>
<source>Fix {name}</source>
<translation>固定 {name}</translation>
</message>
<message>
<source>Options of {name}</source>
<translation>{name} 的选项</translation>
</message>
<message>
<source>Set bounds, or have all the groups share this parameter</source>
<translation>设置上下界，或让各组共用此参数</translation>
</message>
<message>
<source>The fit keeps the parameter within its bounds. Leave one empty for none.</source>
<translation>拟合时参数不会超出上下界。留空表示不限。</translation>
</message>
<message>
<source>Lower bound of {name}</source>
<translation>{name} 的下界</translation>
</message>
<message>
<source>Upper bound of {name}</source>
<translation>{name} 的上界</translation>
</message>
<message>
<source>Fit one value for all the groups, rather than one for each</source>
<translation>为所有组拟合同一个值，而不是每组一个</translation>
</message>
<message>
<source>Shared</source>
<translation>共用</translation>
</message>
<message>
<source>Bounds</source>
<translation>范围</translation>
</message>
<message>
<source>Hold it at this value, and fit the others</source>
<translation>固定为此值，拟合其余参数</translation>
</message>
<message>
<source>Let the fit find it again</source>
<translation>重新由拟合确定</translation>
</message>
<message>
<source>shared</source>
<translation>共用</translation>
</message>
<message>
<source>Drag sideways to change {name}, and see what it does</source>
<translation>左右拖动以改变 {name}，看看它的作用</translation>
</message>
<message>
<source>Drag {name}</source>
<translation>拖动 {name}</translation>
</message>
<message>
<source>Type a value, or press Up and Down. Train then descends from there.</source>
<translation>输入一个值，或按上下方向键。训练会从这里开始下降。</translation>
</message>
<message>
<source>The value that it is held at</source>
<translation>它被固定在此值</translation>
</message>
<message>
<source>fixed</source>
<translation>已固定</translation>
</message>
<message>
<source>not known</source>
<translation>无法确定</translation>
</message>
<message>
<source>on its bound</source>
<translation>位于边界</translation>
</message>
<message>
<source>{lower} to {upper}</source>
<translation>{lower} 至 {upper}</translation>
</message>
<message>
<source>The 95% interval, {ends}: the values that the data allows</source>
<translation>95% 区间为 {ends}：数据所允许的取值</translation>
</message>
<message>
<source>The standard error: how much the value would vary if you measured again</source>
<translation>标准误：重新测量时，此值会有多大变动</translation>
</message>
<message>
<source>The columns that the function is given. Shift-click ticks a whole range.</source>
<translation>提供给函数的列。按住 Shift 点击可勾选一段范围。</translation>
</message>
<message>
<source>From</source>
<translation>输入</translation>
</message>
<message>
<source>Choose in the table</source>
<translation>在表格中选择</translation>
</message>
<message>
<source>{chosen:,} of {all:,}</source>
<translation>已选 {chosen:,}/{all:,}</translation>
</message>
<message>
<source>Filter</source>
<translation>筛选</translation>
</message>
<message>
<source>Give the function squares, products and sines of its inputs. With the right ones, a model without a hidden layer can follow a curve or enclose a class.</source>
<translation>把输入的平方、乘积和正弦也交给函数。选得合适，没有隐藏层的模型也能拟合曲线或圈出一个类别。</translation>
</message>
<message>
<source>Computed inputs</source>
<translation>计算输入</translation>
</message>
<message>
<source>More inputs, such as x²</source>
<translation>更多输入，如 x²</translation>
</message>
<message>
<source>The step's text</source>
<translation>步骤的文字</translation>
</message>
<message>
<source>Previous step</source>
<translation>上一步</translation>
</message>
<message>
<source>Next step</source>
<translation>下一步</translation>
</message>
<message>
<source>Change this lesson, and save it to hand it out</source>
<translation>修改这节课，保存后即可分发</translation>
</message>
<message>
<source>Done</source>
<translation>完成</translation>
</message>
<message>
<source>See the lesson as a student will</source>
<translation>以学生的视角查看课程</translation>
</message>
<message>
<source>Lesson</source>
<translation>课程</translation>
</message>
<message>
<source>Lesson: run, or go on</source>
<translation>课程：运行或继续</translation>
</message>
<message>
<source>Lesson: go back</source>
<translation>课程：后退</translation>
</message>
<message>
<source>Next lesson</source>
<translation>下一课</translation>
</message>
<message>
<source>Do what this step describes (Page Down)</source>
<translation>执行这一步所说的操作（Page Down）</translation>
</message>
<message>
<source>{number}. {title}</source>
<translation>{number}. {title}</translation>
</message>
<message>
<source>No button</source>
<translation>无按钮</translation>
</message>
<message>
<source>Reveal the set-up</source>
<translation>揭晓设置</translation>
</message>
<message>
<source>Train from the start</source>
<translation>从头训练</translation>
</message>
<message>
<source>Train on</source>
<translation>继续训练</translation>
</message>
<message>
<source>Repeat the sweep</source>
<translation>重做扫描</translation>
</message>
<message>
<source>All scores</source>
<translation>全部指标</translation>
</message>
<message>
<source>One score, on training and held-out rows</source>
<translation>一个指标：训练集和验证集</translation>
</message>
<message>
<source>One score, on training rows</source>
<translation>一个指标：仅训练集</translation>
</message>
<message>
<source>No scores</source>
<translation>不显示指标</translation>
</message>
<message>
<source>Lesson title</source>
<translation>课程标题</translation>
</message>
<message>
<source>The title of the whole lesson</source>
<translation>整节课的标题</translation>
</message>
<message>
<source>What should the class notice in this step?</source>
<translation>这一步要让学生注意什么？</translation>
</message>
<message>
<source>Button</source>
<translation>按钮</translation>
</message>
<message>
<source>What this step's button, and Page Down, will do</source>
<translation>这一步的按钮和 Page Down 键要做的事</translation>
</message>
<message>
<source>Such as “Try a larger rate”</source>
<translation>例如“试试更大的学习率”</translation>
</message>
<message>
<source>Words on the button</source>
<translation>按钮上的文字</translation>
</message>
<message>
<source>Update step</source>
<translation>更新步骤</translation>
</message>
<message>
<source>Give this step the present data, model, training, views and speed. Its words stay</source>
<translation>把当前的数据、模型、训练设置、视图和速度存入这一步，文字保持不变</translation>
</message>
<message>
<source>A new step after this one, with the present data, model, training and views</source>
<translation>在这一步之后新增一步，采用当前的数据、模型、训练设置和视图</translation>
</message>
<message>
<source>Add step</source>
<translation>添加步骤</translation>
</message>
<message>
<source>Move, delete, or hide scores</source>
<translation>移动、删除或隐藏指标</translation>
</message>
<message>
<source>Move earlier</source>
<translation>前移</translation>
</message>
<message>
<source>Move later</source>
<translation>后移</translation>
</message>
<message>
<source>Delete this step</source>
<translation>删除这一步</translation>
</message>
<message>
<source>A step holds {limit:,} characters. Add another for the rest.</source>
<translation>每一步最多 {limit:,} 个字符，其余内容请另加一步。</translation>
</message>
<message>
<source>Step {number} now has the present set-up.</source>
<translation>第 {number} 步已采用当前设置。</translation>
</message>
<message>
<source>Layers of neurons, which can take any shape that the data has</source>
<translation>由多层神经元组成，能贴合数据的任何形状</translation>
</message>
<message>
<source>Network</source>
<translation>网络</translation>
</message>
<message>
<source>Formula</source>
<translation>公式</translation>
</message>
<message>
<source>A curve that you choose or type, with a few parameters that mean something</source>
<translation>由你选择或输入的曲线，只有几个含义明确的参数</translation>
</message>
<message>
<source>Remove the last layer</source>
<translation>删除最后一层</translation>
</message>
<message>
<source>Add a hidden layer. What has been learnt is kept.</source>
<translation>添加一个隐藏层。已学到的内容会保留。</translation>
</message>
<message>
<source>The unknowns that training looks for: all of θ</source>
<translation>训练要寻找的未知数：整个 θ</translation>
</message>
<message>
<source>{count:hidden layer|hidden layers}</source>
<translation>{count:,} 个隐藏层</translation>
</message>
<message>
<source>Remove a neuron</source>
<translation>删除一个神经元</translation>
</message>
<message>
<source>Remove the neuron that the others can best stand in for</source>
<translation>删除最容易被其他神经元替代的那一个</translation>
</message>
<message>
<source>Add a neuron</source>
<translation>添加一个神经元</translation>
</message>
<message>
<source>Add a neuron. The function stays as it is until training goes on.</source>
<translation>添加一个神经元。继续训练之前，函数保持不变。</translation>
</message>
<message>
<source>Neurons</source>
<translation>神经元</translation>
</message>
<message>
<source>The neurons in this layer. Type any number.</source>
<translation>这一层的神经元数，可直接输入。</translation>
</message>
<message>
<source>Activation</source>
<translation>激活函数</translation>
</message>
<message>
<source>Activation of all layers</source>
<translation>所有层的激活函数</translation>
</message>
<message>
<source>The activation: the bend that each neuron of this layer makes</source>
<translation>激活函数：这一层的每个神经元如何弯折</translation>
</message>
<message>
<source>Give all layers {count:neuron|neurons}</source>
<translation>所有层都用 {count:,} 个神经元</translation>
</message>
<message>
<source>Remove this layer</source>
<translation>删除这一层</translation>
</message>
<message>
<source>Root mean squared error: the typical miss, in the target's units</source>
<translation>均方根误差：典型的误差大小，单位与目标相同</translation>
</message>
<message>
<source>Mean absolute error: the average miss, in the target's units</source>
<translation>平均绝对误差：平均的误差大小，单位与目标相同</translation>
</message>
<message>
<source>The share of the target's variation that is explained; 1 is perfect</source>
<translation>目标的变化中能被解释的比例，1 为完美</translation>
</message>
<message>
<source>The average miss as a share of the label, if labels have one sign</source>
<translation>偏差占标签值的平均比例（标签须同号）</translation>
</message>
<message>
<source>The worst miss on any one row, in the target's units</source>
<translation>单行上的最大偏差，单位与目标相同</translation>
</message>
<message>
<source>The share of rows that are given the right class</source>
<translation>分类正确的行所占的比例</translation>
</message>
<message>
<source>Small when the right class is given a high probability</source>
<translation>正确类别得到的概率越高，它就越小</translation>
</message>
<message>
<source>How often a row of a class is ranked above a row of another. 1 is perfect, and 0.5 is guessing, however rare the class.</source>
<translation>某类的行排在其他类的行之前的频率。无论该类多么少见，1 为完美，0.5 相当于瞎猜。</translation>
</message>
<message>
<source>On the rows that the model has learnt from</source>
<translation>在模型学习过的行上</translation>
</message>
<message>
<source>More scores</source>
<translation>更多指标</translation>
</message>
<message>
<source>Scores need the model's data.</source>
<translation>计算指标需要模型的数据。</translation>
</message>
<message>
<source>{measure} of simple models</source>
<translation>简单模型的 {measure}</translation>
</message>
<message>
<source>Each class's recall</source>
<translation>各类别的召回率</translation>
</message>
<message>
<source>The relative and the largest error</source>
<translation>相对误差和最大误差</translation>
</message>
<message>
<source>Less</source>
<translation>收起</translation>
</message>
<message>
<source>A baseline to beat: the {measure} of a much simpler model</source>
<translation>需要超越的基线：一个简单得多的模型的 {measure}</translation>
</message>
<message>
<source>Of the rows that are “{name}”, the share that the model finds</source>
<translation>实际为“{name}”的行中被模型找出的比例</translation>
</message>
<message>
<source>The {count} lowest are shown.</source>
<translation>只显示最低的 {count} 个。</translation>
</message>
<message>
<source>Recall: {name}</source>
<translation>召回率：{name}</translation>
</message>
<message>
<source>Scored on a sample of {count:row|rows}</source>
<translation>按抽样的 {count:,} 行计算</translation>
</message>
<message>
<source>Nine in ten new rows should lie this close to the prediction</source>
<translation>九成的新数据与预测值之差应在此范围内</translation>
</message>
<message>
<source>90% interval: ± {margin}</source>
<translation>90% 区间：± {margin}</translation>
</message>
<message>
<source>90% interval: typically ± {margin}</source>
<translation>90% 区间：一般为 ± {margin}</translation>
</message>
<message>
<source>Nine in ten new rows should lie within the band. It follows the noise, so it may be wider in places, or lopsided: this is half its median width.</source>
<translation>新数据中约九成应落在区间带内。区间带随噪声变化，可能局部更宽或上下不对称：这里是其宽度中位数的一半。</translation>
</message>
<message>
<source>An interval takes at least {count} held-out rows</source>
<translation>计算区间至少需要 {count} 行验证数据</translation>
</message>
<message>
<source>Too few held-out rows for an interval</source>
<translation>验证集太小，无法计算区间</translation>
</message>
<message>
<source>Backtested</source>
<translation>回测</translation>
</message>
<message>
<source>Cross-validated</source>
<translation>交叉验证</translation>
</message>
<message>
<source>Rows were predicted by models that had not seen them, in {count:fold|folds}.</source>
<translation>各行由未见过它的模型预测，共 {count:,} 折。</translation>
</message>
<message>
<source>Before the refit</source>
<translation>重新拟合前</translation>
</message>
<message>
<source>On the rows that were held out, before the model learnt from those too.</source>
<translation>在原验证集上，即模型学习这些行之前。</translation>
</message>
<message>
<source>On rows that the model has not learnt from.</source>
<translation>在模型未学习过的行上。</translation>
</message>
<message>
<source>No rows are held out. Cross-validate, in the Train menu.</source>
<translation>没有验证集。可在“训练”菜单中进行交叉验证。</translation>
</message>
<message>
<source>The ± is one standard error: other such rows could give that much more or less.</source>
<translation>± 是一个标准误：换一批同类的行，得分可能相差这么多。</translation>
</message>
<message>
<source>Auto fit: {share:.0%}</source>
<translation>自动拟合：{share:.0%}</translation>
</message>
<message>
<source>Found by auto fit</source>
<translation>由自动拟合得到</translation>
</message>
<message>
<source>Epoch {epoch:,}</source>
<translation>第 {epoch:,} 轮</translation>
</message>
<message>
<source>batch {batch} of {batches:,}</source>
<translation>批次 {batch}/{batches:,}</translation>
</message>
<message>
<source>{count:update|updates}</source>
<translation>{count:,} 次更新</translation>
</message>
<message>
<source>{rate:,.0f} updates/s</source>
<translation>{rate:,.0f} 次更新/秒</translation>
</message>
<message>
<source>Rewound. Training on from here replaces what came after.</source>
<translation>已回退。从这里继续训练将覆盖之后的记录。</translation>
</message>
<message>
<source>Press Space to train</source>
<translation>按空格键开始训练</translation>
</message>
<message>
<source>Decay, regularisation, stopping and the start</source>
<translation>衰减、正则化、停止条件与初始状态</translation>
</message>
<message>
<source>The number that training lowers: how wrong the function is on average</source>
<translation>训练要降低的数：函数平均错了多少</translation>
</message>
<message>
<source>How a gradient becomes a step</source>
<translation>如何由梯度得出更新量</translation>
</message>
<message>
<source>Auto fit keeps this loss, but uses none of the settings below.</source>
<translation>自动拟合沿用此损失，但不使用下面的设置。</translation>
</message>
<message>
<source>How auto fit found the weights: {method}. The settings below are for training on.</source>
<translation>自动拟合求得权重的方法：{method}。下面的设置用于继续训练。</translation>
</message>
<message>
<source>The error of one row, in terms of label and prediction</source>
<translation>一行的误差，用 label（标签）和 prediction（预测值）表示</translation>
</message>
<message>
<source>Bayesian regularisation</source>
<translation>贝叶斯正则化</translation>
</message>
<message>
<source>Infer from the data how strongly to keep the weights small</source>
<translation>由数据推断应以多大力度压低权重</translation>
</message>
<message>
<source>The learning rate α sizes each step. Too small crawls; too large overshoots.</source>
<translation>学习率 α 决定每一步的大小。太小则缓慢，太大则冲过头。</translation>
</message>
<message>
<source>How many rows each update looks at. Type 0 for all of them.</source>
<translation>批次（batch）大小：每次更新（update）使用多少行。输入 0 表示全部。</translation>
</message>
<message>
<source>all rows</source>
<translation>全部行</translation>
</message>
<message>
<source>Rate decay</source>
<translation>学习率衰减</translation>
</message>
<message>
<source>A rate that falls over the epochs lets the weights settle</source>
<translation>学习率随轮次下降，可让权重稳定下来</translation>
</message>
<message>
<source>Cosine</source>
<translation>余弦</translation>
</message>
<message>
<source>Pulls the weights towards zero, against overfitting. Try 0.001.</source>
<translation>把权重拉向零，以抑制过拟合。可试试 0.001。</translation>
</message>
<message>
<source>Pulls every weight equally hard, so that useless ones vanish. Try 0.001.</source>
<translation>以相同的力度把每个权重拉向零，使无用的权重消失。可试试 0.001。</translation>
</message>
<message>
<source>The share of hidden neurons that each training row must do without. Try 0.1.</source>
<translation>训练时每一行随机停用的隐藏神经元比例（dropout）。可试试 0.1。</translation>
</message>
<message>
<source>Stop after so many passes over the training rows</source>
<translation>遍历训练集一次为一轮（epoch）。训练这么多轮后停止</translation>
</message>
<message>
<source>Stop once the held-out loss has not improved for so many epochs. 0 never does.</source>
<translation>验证集损失连续这么多轮没有改善就停止。0 表示不早停。</translation>
</message>
<message>
<source>never stop</source>
<translation>不早停</translation>
</message>
<message>
<source>Stop once the error on the training rows is this small, in the data's units</source>
<translation>训练集误差小到此值就停止，采用数据的原始单位</translation>
</message>
<message>
<source>How the first weights are drawn. Xavier suits tanh and He suits ReLU; small ones fade from layer to layer, and zeros leave all neurons alike. A change starts anew.</source>
<translation>初始权重的抽取方式。Xavier 适合 tanh，He 适合 ReLU；很小的权重会使信号逐层减弱，全零则使所有神经元完全相同。更改后会重新开始。</translation>
</message>
<message>
<source>Decides the random start and the order of the rows</source>
<translation>决定随机起点和各行的顺序</translation>
</message>
<message>
<source>Keep the best weights</source>
<translation>保留最佳权重</translation>
</message>
<message>
<source>On stopping, go back to the weights with the lowest held-out loss</source>
<translation>停止时，回到验证集损失最低的那组权重</translation>
</message>
<message>
<source>Confusion matrix</source>
<translation>混淆矩阵</translation>
</message>
<message>
<source>{count:row|rows} of {label} predicted as {predicted}</source>
<translation>{count:,} 行 {label} 被预测为 {predicted}</translation>
</message>
<message>
<source>Line {line:,}</source>
<translation>第 {line:,} 行</translation>
</message>
<message>
<source>Auto fit left it out, as far from all others.</source>
<translation>此行远离其他数据，已被自动拟合排除。</translation>
</message>
<message>
<source>Bring this row back</source>
<translation>恢复此行</translation>
</message>
<message>
<source>Leave this row out</source>
<translation>排除此行</translation>
</message>
<message>
<source>Show in the table</source>
<translation>在表格中显示</translation>
</message>
<message>
<source>{count:,} of the batch's {size:,}</source>
<translation>本批 {size:,} 行中的 {count:,} 行</translation>
</message>
<message>
<source>{count:,} predicted at or below 0</source>
<translation>{count:,} 个预测值不大于 0</translation>
</message>
<message>
<source>Row</source>
<translation>行</translation>
</message>
<message>
<source>Series shown</source>
<translation>显示的序列</translation>
</message>
<message>
<source>Which of the table's series to show</source>
<translation>显示表格中的哪个序列</translation>
</message>
<message>
<source>Sample of {count:row|rows}</source>
<translation>抽样 {count:,} 行</translation>
</message>
<message>
<source>Sample</source>
<translation>抽样</translation>
</message>
<message>
<source>Click an entry to hide or show it, or use Tab, the arrows and Space.</source>
<translation>点击图例项可隐藏或显示该系列，也可使用 Tab、方向键和空格键。</translation>
</message>
<message>
<source>Click for a linear axis.</source>
<translation>点击切换为线性坐标轴。</translation>
</message>
<message>
<source>Click for a log axis.</source>
<translation>点击切换为对数坐标轴。</translation>
</message>
<message>
<source>Once Tab has reached the plot, X and Y switch its axes between linear and log.</source>
<translation>用 Tab 键选中图表后，按 X 或 Y 可在线性与对数坐标轴之间切换。</translation>
</message>
<message>
<source>ROC curve</source>
<translation>ROC 曲线</translation>
</message>
<message>
<source>Each point of the curve is one threshold. Drag the ring, or use the arrow keys, to trade rows that are missed against false alarms.</source>
<translation>曲线上的每个点对应一个阈值。拖动圆环或使用方向键，在漏报与误报之间取舍。</translation>
</message>
<message>
<source>False positive rate</source>
<translation>假阳性率</translation>
</message>
<message>
<source>Recall of {name}</source>
<translation>{name} 的召回率</translation>
</message>
<message>
<source>FitScope project</source>
<translation>FitScope 项目</translation>
</message>
<message>
<source>Save the project</source>
<translation>保存项目</translation>
</message>
<message>
<source>{name} has changed since it was opened here, perhaps in another window. Saving over it would lose those changes.</source>
<translation>{name} 在此处打开后已被改动，可能来自另一个窗口。覆盖保存会丢失那些改动。</translation>
</message>
<message>
<source>Save as…</source>
<translation>另存为…</translation>
</message>
<message>
<source>Replace it</source>
<translation>替换</translation>
</message>
<message>
<source>Save the changes to {name}?</source>
<translation>是否保存对 {name} 的更改？</translation>
</message>
<message>
<source>Your work on {name} is not saved, and no copy of it could be kept. {cause}</source>
<translation>你在 {name} 上的工作尚未保存，也无法留存副本。{cause}</translation>
</message>
<message>
<source>Toolbar</source>
<translation>工具栏</translation>
</message>
<message>
<source>Generated data to try things on</source>
<translation>可供尝试的生成数据</translation>
</message>
<message>
<source>Short lessons, one idea each</source>
<translation>简短的课程，每课讲一个概念</translation>
</message>
<message>
<source>Speed</source>
<translation>速度</translation>
</message>
<message>
<source>Up to one batch a frame, every batch is drawn. Faster, the newest state is.</source>
<translation>不超过每帧一个批次（batch）时，每个批次都会画出；更快时只画最新状态。</translation>
</message>
<message>
<source>Flat out</source>
<translation>全速</translation>
</message>
<message>
<source>One batch a frame</source>
<translation>每帧一个批次</translation>
</message>
<message>
<source>{count:batch|batches} a second</source>
<translation>每秒 {count:,} 个批次</translation>
</message>
<message>
<source>Fit</source>
<translation>拟合</translation>
</message>
<message>
<source>The function found so far, over the data</source>
<translation>目前找到的函数，叠加在数据上</translation>
</message>
<message>
<source>Pieces</source>
<translation>分量</translation>
</message>
<message>
<source>The function as a constant plus one piece for each neuron</source>
<translation>把函数拆成一个常数，加上每个神经元的分量</translation>
</message>
<message>
<source>Error surface</source>
<translation>误差曲面</translation>
</message>
<message>
<source>The loss over the parameters, and the path that training takes down it</source>
<translation>损失随参数的变化，以及训练沿曲面下降的路径</translation>
</message>
<message>
<source>Step</source>
<translation>单步</translation>
</message>
<message>
<source>The next update in numbers, to check by hand</source>
<translation>下一次更新（update）的具体数值，可手算核对</translation>
</message>
<message>
<source>Where the model is wrong, and which inputs matter</source>
<translation>模型错在哪里，哪些输入重要</translation>
</message>
<message>
<source>The columns and rows of the data, and what each is used for</source>
<translation>数据的各列各行，以及各自的用途</translation>
</message>
<message>
<source>How wrong the model has been, update by update</source>
<translation>每次更新（update）时模型错了多少</translation>
</message>
<message>
<source>Runs</source>
<translation>实验</translation>
</message>
<message>
<source>Your earlier tries, side by side</source>
<translation>并排比较之前的各次尝试</translation>
</message>
<message>
<source>Copy or save a picture of this view</source>
<translation>复制或保存此视图的图片</translation>
</message>
<message>
<source>Views</source>
<translation>视图</translation>
</message>
<message>
<source>This view needs the model's data. Open its file to see it.</source>
<translation>此视图需要模型的数据。请打开其数据文件。</translation>
</message>
<message>
<source>Target shown</source>
<translation>显示的目标</translation>
</message>
<message>
<source>Which of the predicted columns to show</source>
<translation>显示哪一个预测列</translation>
</message>
<message>
<source>The class is predicted wherever its probability is above this. A lower threshold finds more of its rows, and raises more false alarms. Predictions and exports use it.</source>
<translation>概率高于此值时即预测为该类别。阈值越低，找出的该类行越多，误报也越多。预测和导出都会使用此阈值。</translation>
</message>
<message>
<source>Precision and recall</source>
<translation>精确率与召回率</translation>
</message>
<message>
<source>Held-out rows show how new data would fare</source>
<translation>验证集反映模型在新数据上的表现</translation>
</message>
<message>
<source>Rows shown</source>
<translation>显示的行</translation>
</message>
<message>
<source>Held-out rows</source>
<translation>验证集</translation>
</message>
<message>
<source>Training rows</source>
<translation>训练集</translation>
</message>
<message>
<source>Predict {name} above</source>
<translation>判为 {name} 的阈值</translation>
</message>
<message>
<source>{right:,} right in a sample of {count:row|rows}</source>
<translation>抽样的 {count:,} 行中有 {right:,} 行正确</translation>
</message>
<message>
<source>{right:,} of {count:row|rows} right</source>
<translation>{count:,} 行中有 {right:,} 行正确</translation>
</message>
<message>
<source>AUC is the chance that a row of a class is given a higher probability of it than a row of another class: 0.5 is guessing, and 1 is perfect.</source>
<translation>AUC 是某类别的一行比其他类别的一行得到更高的该类概率的可能性：0.5 相当于瞎猜，1 为完美。</translation>
</message>
<message>
<source>Of the rows predicted as this class, the share that truly belong to it</source>
<translation>预测为此类别的行中，确实属于此类别的比例</translation>
</message>
<message>
<source>Of the rows that belong to this class, the share that are predicted as it</source>
<translation>属于此类别的行中，被预测为此类别的比例</translation>
</message>
<message>
<source>In brackets is the 95% interval: a few rows tell little about new ones.</source>
<translation>括号内是 95% 区间：行数少时，难以推知新数据上的表现。</translation>
</message>
<message>
<source>Class</source>
<translation>类别</translation>
</message>
<message>
<source>Precision</source>
<translation>精确率</translation>
</message>
<message>
<source>Recall</source>
<translation>召回率</translation>
</message>
<message>
<source>Inputs that matter</source>
<translation>重要的输入</translation>
</message>
<message>
<source>How many times larger the error on held-out rows gets when the input is shuffled.</source>
<translation>打乱该输入后，验证集误差变为原来的多少倍。</translation>
</message>
<message>
<source>How many times larger the training error gets when the input is shuffled.</source>
<translation>打乱该输入后，训练集误差变为原来的多少倍。</translation>
</message>
<message>
<source>On a large table it is estimated from a sample of the rows.</source>
<translation>表格较大时，由部分行的样本估计。</translation>
</message>
<message>
<source>Inputs that say the same can stand in for one another, and so seem to matter less.</source>
<translation>信息相同的输入可以互相替代，因此会显得不那么重要。</translation>
</message>
<message>
<source>Error</source>
<translation>误差</translation>
</message>
<message>
<source>Worst rows</source>
<translation>误差最大的行</translation>
</message>
<message>
<source>The row's line in the file. Click to see it in the table.</source>
<translation>该行在文件中的行号。点击可在表格中查看。</translation>
</message>
<message>
<source>Worst in sample</source>
<translation>抽样中误差最大</translation>
</message>
<message>
<source>Errors of the rows</source>
<translation>各行的误差</translation>
</message>
<message>
<source>Histogram of the errors</source>
<translation>误差直方图</translation>
</message>
<message>
<source>Plot against</source>
<translation>横轴</translation>
</message>
<message>
<source>Errors that are only noise form a level band, whatever they are plotted against</source>
<translation>如果误差只是噪声，无论横轴取什么，都会形成一条水平的带</translation>
</message>
<message>
<source>By {name}</source>
<translation>按 {name}</translation>
</message>
<message>
<source>By prediction</source>
<translation>按预测值</translation>
</message>
<message>
<source>By row order</source>
<translation>按行序</translation>
</message>
<message>
<source>Line of the file</source>
<translation>行号</translation>
</message>
<message>
<source>Label ÷ prediction</source>
<translation>标签 ÷ 预测值</translation>
</message>
<message>
<source>Label − prediction</source>
<translation>标签 − 预测值</translation>
</message>
<message>
<source>The fitted function over the data</source>
<translation>叠加在数据上的拟合函数</translation>
</message>
<message>
<source>95% confidence</source>
<translation>95% 置信带</translation>
</message>
<message>
<source>Predictions against labels</source>
<translation>预测值与标签的对比</translation>
</message>
<message>
<source>At the marked values: {answer}</source>
<translation>在标记的取值处：{answer}</translation>
</message>
<message>
<source>Nine labels in ten lie within the range in brackets.</source>
<translation>十个标签中有九个落在括号内的范围中。</translation>
</message>
<message>
<source>{value} ({low} to {high})</source>
<translation>{value}（{low} 至 {high}）</translation>
</message>
<message>
<source>Each input is within its range, but no training row combines them like this. The prediction there is a guess, and its interval does not hold.</source>
<translation>每个输入都在各自的范围内，但没有任何训练行是这样的组合。此处的预测只是猜测，其区间也不可靠。</translation>
</message>
<message>
<source>No training row is like the marked values</source>
<translation>没有与标记值相似的训练行</translation>
</message>
<message>
<source>Hatched: unlike any training row</source>
<translation>斜线区域：与所有训练行都不相似</translation>
</message>
<message>
<source>Sample of {count:,} held-out rows</source>
<translation>{count:,} 行验证集样本</translation>
</message>
<message>
<source>Sample of {count:,} training rows</source>
<translation>{count:,} 行训练集样本</translation>
</message>
<message>
<source>Output of neuron {neuron} in layer {layer}</source>
<translation>第 {layer} 层第 {neuron} 个神经元的输出</translation>
</message>
<message>
<source>Actual and predicted values against time</source>
<translation>实际值和预测值随时间的变化</translation>
</message>
<message>
<source>Predicted</source>
<translation>预测值</translation>
</message>
<message>
<source>One row in {count}</source>
<translation>每 {count} 行取一行</translation>
</message>
<message>
<source>Drag or scroll to see more</source>
<translation>拖动或滚动以查看更多</translation>
</message>
<message>
<source>The prediction as one input runs over its training range while the others stay at their marks. Drag a mark, or use the arrow keys.</source>
<translation>一个输入在训练范围内变化、其余输入停在标记处时的预测值。可拖动标记，或使用方向键。</translation>
</message>
<message>
<source>Slices</source>
<translation>切片</translation>
</message>
<message>
<source>A logarithmic axis shows small losses as well as large</source>
<translation>对数坐标轴能同时看清大小不同的损失</translation>
</message>
<message>
<source>Log</source>
<translation>对数</translation>
</message>
<message>
<source>{loss} (scaled) by update</source>
<translation>{loss}曲线（标准化）</translation>
</message>
<message>
<source>{loss} by update</source>
<translation>{loss}曲线</translation>
</message>
<message>
<source>Auto fit's best so far</source>
<translation>自动拟合的当前最佳</translation>
</message>
<message>
<source>Each batch</source>
<translation>各批次</translation>
</message>
<message>
<source>Update {update:,}</source>
<translation>第 {update:,} 次更新</translation>
</message>
<message>
<source>Training: {loss}</source>
<translation>训练集：{loss}</translation>
</message>
<message>
<source>Cross-validated: {loss}</source>
<translation>交叉验证：{loss}</translation>
</message>
<message>
<source>Held out: {loss}</source>
<translation>验证集：{loss}</translation>
</message>
<message>
<source>Batch: {loss}</source>
<translation>批次：{loss}</translation>
</message>
<message>
<source>Drag to go back in time</source>
<translation>拖动可回到之前的时刻</translation>
</message>
<message>
<source>The loss at each update</source>
<translation>每次更新的损失</translation>
</message>
<message>
<source>Input shown</source>
<translation>显示的输入</translation>
</message>
<message>
<source>The input that varies. The others stay at their typical values.</source>
<translation>变化的那个输入。其余输入取典型值。</translation>
</message>
<message>
<source>Output shown</source>
<translation>显示的输出</translation>
</message>
<message>
<source>Which target or class to take apart</source>
<translation>要拆解哪个目标或类别</translation>
</message>
<message>
<source>Pieces takes a network apart, neuron by neuron. A formula has no neurons.</source>
<translation>“分量”把网络按神经元逐个拆开，而公式没有神经元。</translation>
</message>
<message>
<source>The target is on a log scale, so the pieces multiply and do not add up.</source>
<translation>目标使用对数刻度，各分量是相乘而不是相加。</translation>
</message>
<message>
<source>Use a plain scale</source>
<translation>改用线性刻度</translation>
</message>
<message>
<source>Along {name}</source>
<translation>沿 {name}</translation>
</message>
<message>
<source>Piece</source>
<translation>分量</translation>
</message>
<message>
<source>The piece to change. You can also click its curve.</source>
<translation>要修改的分量。也可以点击它的曲线。</translation>
</message>
<message>
<source>The weight sets the slope. Or drag the diamond.</source>
<translation>权重决定斜率。也可以拖动菱形手柄。</translation>
</message>
<message>
<source>The bias shifts the piece sideways. Or drag the circle.</source>
<translation>偏置使分量左右平移。也可以拖动圆形手柄。</translation>
</message>
<message>
<source>c sets the height of the piece. Or drag the square.</source>
<translation>c 决定分量的高度。也可以拖动方形手柄。</translation>
</message>
<message>
<source>Added to the pieces, it lifts their sum. Or drag its line.</source>
<translation>加在各分量上，使总和整体升降。也可以拖动它的线。</translation>
</message>
<message>
<source>Constant</source>
<translation>常数</translation>
</message>
<message>
<source>Without a hidden layer, each input gives a piece.</source>
<translation>没有隐藏层时，每个输入对应一个分量。</translation>
</message>
<message>
<source>Piece {number}</source>
<translation>分量 {number}</translation>
</message>
<message>
<source>The pieces of the function, and their sum</source>
<translation>函数的各个分量及其总和</translation>
</message>
<message>
<source>Sum</source>
<translation>总和</translation>
</message>
<message>
<source>Other pieces</source>
<translation>其他分量</translation>
</message>
<message>
<source>The other {count:,}</source>
<translation>其余 {count:,} 个</translation>
</message>
<message>
<source>Pieces drawn from {level}</source>
<translation>分量以 {level} 为基准绘制</translation>
</message>
<message>
<source>Rows of this class are at the top</source>
<translation>此类别的行位于顶部</translation>
</message>
<message>
<source>Score of {name}</source>
<translation>{name} 的得分</translation>
</message>
<message>
<source>Your runs</source>
<translation>你的实验</translation>
</message>
<message>
<source>Auto fit tried</source>
<translation>自动拟合试过的</translation>
</message>
<message>
<source>Every model that auto fit tried, by its error and its size</source>
<translation>自动拟合试过的所有模型及其误差和大小</translation>
</message>
<message>
<source>Train many variations of the present run at once, and compare them (Ctrl+J)</source>
<translation>同时训练当前实验的多种变体，并加以比较（Ctrl+J）</translation>
</message>
<message>
<source>Large view</source>
<translation>大视图</translation>
</message>
<message>
<source>Give Runs the upper view's room too, or give it back (F3)</source>
<translation>让“实验”同时占用上方视图的空间，或恢复原状（F3）</translation>
</message>
<message>
<source>The sweep's progress</source>
<translation>扫描进度</translation>
</message>
<message>
<source>Every value trains at once. Their losses and scores will appear here.</source>
<translation>所有取值同时训练。它们的损失和评分将显示在这里。</translation>
</message>
<message>
<source>Restore</source>
<translation>恢复</translation>
</message>
<message>
<source>Go back to the selected run's settings and weights (Enter, or a double click)</source>
<translation>回到所选实验的设置和权重（Enter 或双击）</translation>
</message>
<message>
<source>Remove the selected runs (Delete)</source>
<translation>删除所选实验（Delete）</translation>
</message>
<message>
<source>Copy the table</source>
<translation>复制表格</translation>
</message>
<message>
<source>Copy the table, for a spreadsheet</source>
<translation>复制表格，可粘贴到电子表格中</translation>
</message>
<message>
<source>It applies to the selected run, or else to the present model.</source>
<translation>作用于所选实验；未选择时作用于当前模型。</translation>
</message>
<message>
<source>Take this model</source>
<translation>采用此模型</translation>
</message>
<message>
<source>Make the selected model the present one (Enter, or a click on its point)</source>
<translation>把所选模型设为当前模型（按 Enter，或单击对应的点）</translation>
</message>
<message>
<source>Each model that auto fit tries will appear here.</source>
<translation>自动拟合尝试的每个模型都会显示在这里。</translation>
</message>
<message>
<source>A run joins this table when it finishes, or when you reset and try another.</source>
<translation>训练结束，或重置后另作尝试时，这次实验就会列入此表。</translation>
</message>
<message>
<source>Take run {number}</source>
<translation>采用实验 {number}</translation>
</message>
<message>
<source>Make it the present model, to see and train further</source>
<translation>设为当前模型，以便查看和继续训练</translation>
</message>
<message>
<source>Copied {count:run|runs}.</source>
<translation>已复制 {count:,} 次实验。</translation>
</message>
<message>
<source>The losses of the runs</source>
<translation>各次实验的损失</translation>
</message>
<message>
<source>Select runs to see only their curves. Runs are drawn together only if they share their loss and their split.</source>
<translation>选中实验可只看它们的曲线。损失和划分都相同的实验才会画在一起。</translation>
</message>
<message>
<source>Run</source>
<translation>实验</translation>
</message>
<message>
<source>Runs are ranked only against those that were scored on the same rows</source>
<translation>只有在相同的行上评估的实验才会相互排名</translation>
</message>
<message>
<source>Split</source>
<translation>划分</translation>
</message>
<message>
<source>{measure} on the training rows</source>
<translation>训练集上的 {measure}</translation>
</message>
<message>
<source>{measure} on the held-out rows</source>
<translation>验证集上的 {measure}</translation>
</message>
<message>
<source>{measure}, held out</source>
<translation>验证集 {measure}</translation>
</message>
<message>
<source>{measure} one step ahead, on rows later than those learnt from</source>
<translation>在晚于训练行的各行上，向前一步的 {measure}</translation>
</message>
<message>
<source>{measure} in cross-validation</source>
<translation>交叉验证的 {measure}</translation>
</message>
<message>
<source>Measure</source>
<translation>指标</translation>
</message>
<message>
<source>It keeps its last good weights, from update {n:,}</source>
<translation>保留最后一组正常的权重，来自第 {n:,} 次更新</translation>
</message>
<message>
<source>Diverged</source>
<translation>已发散</translation>
</message>
<message>
<source>Scored on {count:row|rows}</source>
<translation>基于 {count:,} 行评分</translation>
</message>
<message>
<source>The best on these rows, or too close to it to tell apart</source>
<translation>在这些行上最佳，或与最佳难分高下</translation>
</message>
<message>
<source>Scored on {count:held-out row|held-out rows} of {names}</source>
<translation>在 {names} 的 {count:,} 行验证数据上评估</translation>
</message>
<message>
<source>No rows of {names} were held out</source>
<translation>{names} 没有留出验证集</translation>
</message>
<message>
<source>Depth</source>
<translation>深度</translation>
</message>
<message>
<source>Layers</source>
<translation>各层</translation>
</message>
<message>
<source>The setting that differs from run to run</source>
<translation>各次实验之间不同的设置</translation>
</message>
<message>
<source>Vary</source>
<translation>变化</translation>
</message>
<message>
<source>A second setting: every combination of the two is trained</source>
<translation>第二个设置：两者的每种组合都会训练</translation>
</message>
<message>
<source>and</source>
<translation>以及</translation>
</message>
<message>
<source>Second setting</source>
<translation>第二个设置</translation>
</message>
<message>
<source>Second values</source>
<translation>第二组取值</translation>
</message>
<message>
<source>Values</source>
<translation>取值</translation>
</message>
<message>
<source>Score each run in five folds of all the rows. That takes longer, and is surer than one set of held-out rows</source>
<translation>把所有行分成五折，为每次实验评分。耗时更长，但比单组验证行更可靠</translation>
</message>
<message>
<source>Start</source>
<translation>开始</translation>
</message>
<message>
<source>nothing else</source>
<translation>不再添加</translation>
</message>
<message>
<source>The values to try, with commas between. Enter starts the sweep</source>
<translation>要尝试的取值，以逗号分隔。按 Enter 开始扫描</translation>
</message>
<message>
<source>Choose from {choices}.</source>
<translation>可选：{choices}。</translation>
</message>
<message>
<source>Start {count:run|runs}</source>
<translation>开始 {count:,} 次实验</translation>
</message>
<message>
<source>End the sweep, and keep its runs as they stand</source>
<translation>结束扫描，各次实验按现状保留</translation>
</message>
<message>
<source>Train them all at once, each from its seed. The rest is as in the present run</source>
<translation>同时训练全部实验，各自从种子开始。其余设置与当前实验相同</translation>
</message>
<message>
<source>The score against the setting</source>
<translation>评分随设置的变化</translation>
</message>
<message>
<source>{measure}, {rows}</source>
<translation>{measure}（{rows}）</translation>
</message>
<message>
<source>Run {number}</source>
<translation>实验 {number}</translation>
</message>
<message>
<source>Bars are one standard error</source>
<translation>误差棒为一个标准误</translation>
</message>
<message>
<source>What auto fit tried</source>
<translation>自动拟合试过的模型</translation>
</message>
<message>
<source>Error against size</source>
<translation>误差与大小</translation>
</message>
<message>
<source>Click to take this model</source>
<translation>单击以采用此模型</translation>
</message>
<message>
<source>Enter, or a double click, takes the selected model</source>
<translation>按 Enter 或双击即可采用所选模型</translation>
</message>
<message>
<source>The number of parameters</source>
<translation>参数个数</translation>
</message>
<message>
<source>Best so far</source>
<translation>当前最佳</translation>
</message>
<message>
<source>Chosen</source>
<translation>已选用</translation>
</message>
<message>
<source>{measure} by parameters</source>
<translation>{measure} 随参数个数的变化</translation>
</message>
<message>
<source>The best of many is partly lucky. The Scores card allows for that in this one.</source>
<translation>众多模型中的最佳者有运气成分。指标卡中此模型的得分已考虑这一点。</translation>
</message>
<message>
<source>From the batch's errors to the new parameters</source>
<translation>从批次的误差到新的参数</translation>
</message>
<message>
<source>Backpropagation</source>
<translation>反向传播</translation>
</message>
<message>
<source>How one row's error becomes a gradient for each weight</source>
<translation>一行的误差如何变成每个权重的梯度</translation>
</message>
<message>
<source>How large the gradient and the activations are in each layer</source>
<translation>每一层的梯度和激活值有多大</translation>
</message>
<message>
<source>Auto fit is trying many models at once, so there is no single next step.</source>
<translation>自动拟合正在同时尝试多个模型，因此没有单一的下一步。</translation>
</message>
<message>
<source>Stop auto fit</source>
<translation>停止自动拟合</translation>
</message>
<message>
<source>Row of the batch</source>
<translation>批次中的行</translation>
</message>
<message>
<source>Which row of the next batch to follow. Up and Down go through them.</source>
<translation>跟踪下一批次中的哪一行。用上、下方向键逐行切换。</translation>
</message>
<message>
<source>Previous stage (comma)</source>
<translation>上一阶段（逗号键）</translation>
</message>
<message>
<source>Next stage (full stop)</source>
<translation>下一阶段（句点键）</translation>
</message>
<message>
<source>Play the stages, or pause (P)</source>
<translation>播放各阶段，或暂停（P）</translation>
</message>
<message>
<source>Line {line} of the data goes in.</source>
<translation>输入数据的第 {line} 行。</translation>
</message>
<message>
<source>Scaling is on: these are standardised numbers, as the network sees them.</source>
<translation>已开启标准化：这些是网络所见的标准化数值。</translation>
</message>
<message>
<source>Forwards: each neuron of layer {n} sums its inputs, and bends the sum.</source>
<translation>前向：第 {n} 层的每个神经元对输入加权求和，再经过激活函数。</translation>
</message>
<message>
<source>Forwards: the output layer sums what it is given.</source>
<translation>前向：输出层对收到的值加权求和。</translation>
</message>
<message>
<source>prediction</source>
<translation>预测值</translation>
</message>
<message>
<source>The loss ℓ says how far this row's prediction is from its label.</source>
<translation>损失 ℓ 表示这一行的预测值离标签有多远。</translation>
</message>
<message>
<source>Prediction − label</source>
<translation>预测值 − 标签</translation>
</message>
<message>
<source>Your loss is worked out in the data's units.</source>
<translation>自定义损失按数据的原始单位计算。</translation>
</message>
<message>
<source>Backwards: δ is how fast the loss rises with a neuron's z.</source>
<translation>反向：δ 是损失随神经元的 z 上升的快慢。</translation>
</message>
<message>
<source>Backwards: each neuron of layer {n} gathers δ from the layer after it.</source>
<translation>反向：第 {n} 层的每个神经元汇总后一层的 δ。</translation>
</message>
<message>
<source>The slope of your formula is measured by nudging the prediction.</source>
<translation>你的公式的斜率通过微调预测值测得。</translation>
</message>
<message>
<source>The chain rule gives this row's slope, and g is its mean over the batch.</source>
<translation>链式法则给出这一行的斜率，g 是它在整个批次上的均值。</translation>
</message>
<message>
<source>mean</source>
<translation>均值</translation>
</message>
<message>
<source>mask</source>
<translation>掩码</translation>
</message>
<message>
<source>row weight</source>
<translation>行权重</translation>
</message>
<message>
<source>[{count:,} more: {sum}]</source>
<translation>[其余 {count:,} 项：{sum}]</translation>
</message>
<message>
<source>Next batch: {size:row|rows}</source>
<translation>下一批次：{size:,} 行</translation>
</message>
<message>
<source>Next batch: a sample of {limit:,} of {size:,} rows</source>
<translation>下一批次：从 {size:,} 行中抽样 {limit:,} 行</translation>
</message>
<message>
<source>Symmetry: the neurons of layer {number} all have the same weights, so they compute the same and do the work of one. A random initialisation sets them apart.</source>
<translation>对称：第 {number} 层各神经元的权重完全相同，计算结果也相同，只相当于一个神经元。随机初始化能让它们各不相同。</translation>
</message>
<message>
<source>No gradient at all reaches layer 1, so this batch cannot change it.</source>
<translation>没有任何梯度传到第 1 层，这个批次无法改变它。</translation>
</message>
<message>
<source>Vanishing gradient: layer 1 gets {share} of the output layer's. Each layer on the way back multiplies it by w·f′(z). Try ReLU with He's initialisation.</source>
<translation>梯度消失：第 1 层的梯度只有输出层的 {share}。每往回传一层，梯度就乘一次 w·f′(z)。试试 ReLU 配合 He 初始化。</translation>
</message>
<message>
<source>Each bar is a root mean square, on a log scale.</source>
<translation>每个条形都是均方根，采用对数刻度。</translation>
</message>
<message>
<source>Layer 1 gets {share} times the output layer's gradient. Each bar is a root mean square, on a log scale.</source>
<translation>第 1 层的梯度是输出层的 {share} 倍。每个条形都是均方根，采用对数刻度。</translation>
</message>
<message>
<source>Gradient: the size of g over the layer's weights, without L1 and L2.
Activations: the size of what its neurons put out. The dark part is how much that differs from row to row, which is all that the next layer can learn from.</source>
<translation>梯度：该层各权重的 g 的大小，不含 L1 和 L2。
激活值：该层神经元输出的大小。深色部分是它在各行之间的差异，下一层只能从这部分中学习。</translation>
</message>
<message>
<source>Gradient and activations by layer</source>
<translation>各层的梯度和激活值</translation>
</message>
<message>
<source>Activations ± between rows</source>
<translation>激活值 ± 行间差异</translation>
</message>
<message>
<source>Gradient</source>
<translation>梯度</translation>
</message>
<message>
<source>A formula has no layers to pass an error back through. It is differentiated as it is written, and Update shows the g of each parameter.</source>
<translation>公式没有可供误差反向传播的层。它按所写的形式直接求导，每个参数的 g 见“更新”。</translation>
</message>
<message>
<source>Use a network</source>
<translation>改用网络</translation>
</message>
<message>
<source>How much the row counts. Its loss is multiplied by this.</source>
<translation>此行所占的分量。它的损失要乘以这个数。</translation>
</message>
<message>
<source>Weight</source>
<translation>权重</translation>
</message>
<message>
<source>The batch's loss is the mean of these</source>
<translation>批次的损失是这些值的均值</translation>
</message>
<message>
<source>The gradient: how fast the batch's loss rises as this parameter grows</source>
<translation>梯度：此参数增大时，批次损失上升得多快</translation>
</message>
<message>
<source>The parameters now. Click one to type another value.</source>
<translation>当前的参数。点击即可输入新值。</translation>
</message>
<message>
<source>What the optimiser makes of the gradient</source>
<translation>优化器由梯度得出的更新量</translation>
</message>
<message>
<source>step</source>
<translation>更新量</translation>
</message>
<message>
<source>new θ</source>
<translation>新 θ</translation>
</message>
<message>
<source>θ − step. Press Right to make this update.</source>
<translation>θ − 更新量。按右方向键执行这次更新。</translation>
</message>
<message>
<source>The right answer, from the data</source>
<translation>来自数据的正确答案</translation>
</message>
<message>
<source>What the function answers</source>
<translation>函数给出的答案</translation>
</message>
<message>
<source>The class that is predicted</source>
<translation>预测的类别</translation>
</message>
<message>
<source>The probability that the function gives the label</source>
<translation>函数给标签的概率</translation>
</message>
<message>
<source>p(label)</source>
<translation>p(标签)</translation>
</message>
<message>
<source>z is a neuron's sum, a its output, and δ the slope of this row's loss along z.
Click an edge or a neuron to work it out, or choose it with Tab and the arrows.</source>
<translation>z 是神经元的加权和，a 是它的输出，δ 是这一行的损失对 z 的斜率。
点击连线或神经元可查看其计算，也可用 Tab 键和方向键选择。</translation>
</message>
<message>
<source>Diagram of backpropagation</source>
<translation>反向传播图</translation>
</message>
<message>
<source>The rows of the next batch</source>
<translation>下一批次的各行</translation>
</message>
<message>
<source>The parameters and their next step</source>
<translation>各参数及其下一步</translation>
</message>
<message>
<source>Keep the function, switch scaling off, and use plain gradient descent on 4 rows</source>
<translation>保持函数不变，关闭标准化，每批 4 行，使用普通梯度下降</translation>
</message>
<message>
<source>Update {number:,}: new θ = θ − step</source>
<translation>第 {number:,} 次更新：新 θ = θ − 更新量</translation>
</message>
<message>
<source>mean of {formula}</source>
<translation>{formula} 的均值</translation>
</message>
<message>
<source>Loss {value} = {formula}</source>
<translation>损失 {value} = {formula}</translation>
</message>
<message>
<source>The function with its present numbers, rounded, in the data's units</source>
<translation>代入当前数值的函数，已舍入，采用数据的原始单位</translation>
</message>
<message>
<source>Next batch: the first {listed} of {size:,} rows</source>
<translation>下一批次：{size:,} 行中的前 {listed} 行</translation>
</message>
<message>
<source>This step overshoots so far that training will stop.</source>
<translation>这一步冲得太远，训练将会停止。</translation>
</message>
<message>
<source>Training ends with this step, and then returns to its best weights.</source>
<translation>训练在这一步结束，随后回到最佳权重。</translation>
</message>
<message>
<source>Scaling is on: the tables show standardised numbers, as the network sees them.</source>
<translation>标准化已开启：表中是网络看到的标准化数值。</translation>
</message>
<message>
<source>With {name}, the step is not simply α·g.</source>
<translation>使用 {name} 时，更新量不只是 α·g。</translation>
</message>
<message>
<source>Each parameter has a rate to suit its size, so the step is not α·g.</source>
<translation>每个参数的学习率都按其大小调整，因此更新量不是 α·g。</translation>
</message>
<message>
<source>A column on a log scale is shown on that scale.</source>
<translation>使用对数刻度的列按该刻度显示。</translation>
</message>
<message>
<source>For a weight, g includes {terms}.</source>
<translation>对于权重，g 包含 {terms}。</translation>
</message>
<message>
<source>Each row is predicted without the neurons that it drops.</source>
<translation>每一行在预测时都不使用它所丢弃的神经元。</translation>
</message>
<message>
<source>Auto fit is trying many models. The surface returns once it has chosen one.</source>
<translation>自动拟合正在尝试多个模型。选定之后会重新显示曲面。</translation>
</message>
<message>
<source>Stop and keep the best</source>
<translation>停止并保留最佳</translation>
</message>
<message>
<source>A surface takes two parameters. Add one to the formula, or free one.</source>
<translation>曲面需要两个参数。请在公式中添加一个，或取消固定一个。</translation>
</message>
<message>
<source>See the loss</source>
<translation>查看损失</translation>
</message>
<message>
<source>Here: {reading}</source>
<translation>此处：{reading}</translation>
</message>
<message>
<source>Downhill, as scaled</source>
<translation>下坡方向（标准化）</translation>
</message>
<message>
<source>Downhill, −g</source>
<translation>下坡方向 −g</translation>
</message>
<message>
<source>Batch's minimum</source>
<translation>批次的最小值</translation>
</message>
<message>
<source>Minimum</source>
<translation>最小值</translation>
</message>
<message>
<source>Lowest in sight</source>
<translation>视野内的最低点</translation>
</message>
<message>
<source>Lowest in this slice</source>
<translation>此切片的最低点</translation>
</message>
<message>
<source>Path</source>
<translation>路径</translation>
</message>
<message>
<source>The race after {count:update|updates}, with each loss below</source>
<translation>竞速 {count:,} 次更新后，各自的损失见下方</translation>
</message>
<message>
<source>The race after {count:update|updates}, as shadows on a slice</source>
<translation>竞速 {count:,} 次更新后，在切片上的投影</translation>
</message>
<message>
<source>scaled loss {loss}</source>
<translation>标准化损失 {loss}</translation>
</message>
<message>
<source>loss {loss}</source>
<translation>损失 {loss}</translation>
</message>
<message>
<source>w = {w}, b = {b}, loss {loss}</source>
<translation>w = {w}，b = {b}，损失 {loss}</translation>
</message>
<message>
<source>The line is straight only in its log-scaled or computed columns.</source>
<translation>这条线只对取对数或计算得到的列而言是直线。</translation>
</message>
<message>
<source>Sample of {count:row|rows}.</source>
<translation>抽样 {count:,} 行。</translation>
</message>
<message>
<source>The penalty on the weights is left out.</source>
<translation>未计入对权重的惩罚。</translation>
</message>
<message>
<source>The whole surface. Click to set both parameters.</source>
<translation>这是完整的曲面。点击可设置两个参数。</translation>
</message>
<message>
<source>Drag to turn. Click to set w and b.</source>
<translation>拖动可旋转，点击可设置 w 和 b。</translation>
</message>
<message>
<source>Click or drag to set w and b.</source>
<translation>点击或拖动可设置 w 和 b。</translation>
</message>
<message>
<source>A slice, with {count:other parameter|other parameters} held still.</source>
<translation>切片：其余 {count:,} 个参数保持不变。</translation>
</message>
<message>
<source>A slice of {count:,} parameters, along the gradient.</source>
<translation>{count:,} 个参数沿梯度方向的切片。</translation>
</message>
<message>
<source>A slice of {count:,} parameters, with {share:.0%} of the path.</source>
<translation>{count:,} 个参数的切片，涵盖路径的 {share:.0%}。</translation>
</message>
<message>
<source>The arrow points the way that plain gradient descent would step on this surface.</source>
<translation>箭头指向普通梯度下降在此曲面上前进的方向。</translation>
</message>
<message>
<source>Training moves the scaled w and b, so in the data's units the arrow need not cross the contours squarely. Press 1:1 to see the surface that training descends.</source>
<translation>训练调整的是标准化后的 w 和 b，所以在原始单位下，箭头不一定垂直于等高线。按 1:1 可查看训练实际下降的曲面。</translation>
</message>
<message>
<source>Training moves each parameter in a unit that suits its size, so the arrow need not cross the contours squarely. With 1:1 it does.</source>
<translation>训练时每个参数按适合其大小的单位移动，所以箭头不一定与等高线垂直。按下 1:1 后两者就会垂直。</translation>
</message>
<message>
<source>The slice goes through the present parameters. The path is its shadow on the slice, so the loss along the way was not the one drawn beneath it.</source>
<translation>切片经过当前参数。路径只是它在切片上的投影，沿途的实际损失并非其下方画出的值。</translation>
</message>
<message>
<source>The wheel or + and − zoom, and a drag with Shift pans. Once Tab has reached the surface, the arrow keys move the point, or turn the 3D view.</source>
<translation>用滚轮或 + 和 − 缩放，按住 Shift 拖动可平移。用 Tab 键选中曲面后，方向键可移动当前点，或旋转 3D 视图。</translation>
</message>
<message>
<source>The loss as contours</source>
<translation>损失的等高线图</translation>
</message>
<message>
<source>Plane</source>
<translation>平面</translation>
</message>
<message>
<source>What the two axes stand for</source>
<translation>两条坐标轴的含义</translation>
</message>
<message>
<source>Parameter across</source>
<translation>横轴参数</translation>
</message>
<message>
<source>Parameter upwards</source>
<translation>纵轴参数</translation>
</message>
<message>
<source>Each batch has a surface of its own. An update goes down that one, which is why the path wanders on the surface of all the rows.</source>
<translation>每个批次都有自己的曲面。每次更新沿该批次的曲面下降，所以路径在全部行的曲面上会左右摇摆。</translation>
</message>
<message>
<source>This batch</source>
<translation>当前批次</translation>
</message>
<message>
<source>3D</source>
<translation>3D</translation>
</message>
<message>
<source>Show the loss as height. Drag the surface to turn it.</source>
<translation>用高度表示损失。拖动曲面可旋转。</translation>
</message>
<message>
<source>Race</source>
<translation>竞速</translation>
</message>
<message>
<source>Equal scales</source>
<translation>等比例</translation>
</message>
<message>
<source>Equal scales: a step of training is as long in every direction, so the gradient stands square to the contours.</source>
<translation>等比例：训练的一步在各个方向上画得一样长，因此梯度与等高线垂直。</translation>
</message>
<message>
<source>Switch to a line</source>
<translation>改用直线</translation>
</message>
<message>
<source>Remove the hidden layers. That leaves y = b + wx, whose whole surface can be seen.</source>
<translation>删除所有隐藏层，只剩 y = b + wx，就能看到完整的曲面。</translation>
</message>
<message>
<source>Show the whole path</source>
<translation>显示完整路径</translation>
</message>
<message>
<source>across the path</source>
<translation>垂直于路径</translation>
</message>
<message>
<source>along the path</source>
<translation>沿路径</translation>
</message>
<message>
<source>{name}, scaled</source>
<translation>{name}（标准化）</translation>
</message>
<message>
<source>w and b</source>
<translation>w 和 b</translation>
</message>
<message>
<source>w and b, scaled</source>
<translation>w 和 b（标准化）</translation>
</message>
<message>
<source>Plane of the path</source>
<translation>路径所在平面</translation>
</message>
<message>
<source>Two parameters</source>
<translation>两个参数</translation>
</message>
<message>
<source>Set every optimiser off from here, each at its usual rate. Your own run stays as it is. Press Reset first, for a poor start.</source>
<translation>让每种优化器以各自常用的学习率从这里出发。你自己的实验保持不变。先按“重置”可得到一个较差的起点。</translation>
</message>
<message>
<source>Set every optimiser off from here, at your rate and batch size. Your own run stays as it is. Without L2, AdamW takes the same path as Adam.</source>
<translation>让所有优化器按当前的学习率和批次大小从这里出发。你自己的训练不受影响。没有 L2 时，AdamW 与 Adam 的路径相同。</translation>
</message>
<message>
<source>List the parameters</source>
<translation>列出参数</translation>
</message>
<message>
<source>Type the name of another, such as w1[3,2] or b1[3], or press Up or Down.</source>
<translation>输入其他参数的名称，如 w1[3,2] 或 b1[3]，或按上下方向键。</translation>
</message>
<message>
<source>Type the name of another, or press Up or Down.</source>
<translation>输入另一个参数的名称，或按上下方向键。</translation>
</message>
<message>
<source>Layer {number}</source>
<translation>第 {number} 层</translation>
</message>
<message>
<source>Type a name for the other {count:,}</source>
<translation>其余 {count:,} 个请输入名称</translation>
</message>
<message>
<source>The loss as a 3D surface</source>
<translation>损失的 3D 曲面图</translation>
</message>
<message>
<source>loss</source>
<translation>损失</translation>
</message>
<message>
<source>{optimiser} diverged</source>
<translation>{optimiser} 已发散</translation>
</message>
<message>
<source>Choose what to predict, and from what</source>
<translation>选择预测什么，以及用什么来预测</translation>
</message>
<message>
<source>See the cells, and leave rows out</source>
<translation>查看单元格，排除某些行</translation>
</message>
<message>
<source>Predict the selected columns. Several numbers can be predicted together.</source>
<translation>预测所选的列。多个数值列可以一起预测。</translation>
</message>
<message>
<source>Add the selected columns to the inputs</source>
<translation>把所选的列加入输入</translation>
</message>
<message>
<source>Unused</source>
<translation>不使用</translation>
</message>
<message>
<source>Keep the selected columns from the model</source>
<translation>不把所选的列交给模型</translation>
</message>
<message>
<source>Category</source>
<translation>类别</translation>
</message>
<message>
<source>Read these numbers as labels without an order, such as the number of a machine</source>
<translation>把这些数字当作没有大小顺序的类别，例如机器编号</translation>
</message>
<message>
<source>Learn these columns on a log-like scale, which suits values that span decades. Results stay in the data's units.</source>
<translation>以类对数刻度学习这些列，适合跨越多个数量级的值。结果仍使用数据本身的单位。</translation>
</message>
<message>
<source>Only these inputs</source>
<translation>仅用这些输入</translation>
</message>
<message>
<source>Predict from the selected columns and no others</source>
<translation>只用所选的列来预测</translation>
</message>
<message>
<source>Each row's error bar: the smaller it is, the more the row counts (1/σ²)</source>
<translation>每行的误差棒：越小，该行的权重越大（1/σ²）</translation>
</message>
<message>
<source>How much each row counts, in training and in the scores</source>
<translation>每一行在训练和评分中所占的分量</translation>
</message>
<message>
<source>Standard deviation</source>
<translation>标准差</translation>
</message>
<message>
<source>Error bars, weights, or the only inputs</source>
<translation>误差棒、权重，或仅有的输入</translation>
</message>
<message>
<source>Other role</source>
<translation>其他用途</translation>
</message>
<message>
<source>{inputs:input|inputs}, {targets:target|targets}</source>
<translation>{inputs:,} 个输入，{targets:,} 个目标</translation>
</message>
<message>
<source>Select columns</source>
<translation>请选择列</translation>
</message>
<message>
<source>{count:,} selected</source>
<translation>已选 {count:,} 项</translation>
</message>
<message>
<source>Shift selects a range, and Ctrl adds one. A heading, or its number key, sorts.</source>
<translation>Shift 选择一段范围，Ctrl 逐个加选。点击列标题或按对应的数字键可排序。</translation>
</message>
<message>
<source>How much the column alone says about the target on the training rows, from 0 to 1. For a straight line it is the correlation. Click to put the strongest first.</source>
<translation>在训练集上，仅凭此列能多大程度说明目标，取值 0 到 1。对直线关系而言就是相关系数。点击可从强到弱排序。</translation>
</message>
<message>
<source>Whether the column is predicted, predicted from, or neither</source>
<translation>此列是目标、输入，还是不使用</translation>
</message>
<message>
<source>Cells without a value</source>
<translation>没有值的单元格</translation>
</message>
<message>
<source>Missing</source>
<translation>缺失</translation>
</message>
<message>
<source>How the values are spread</source>
<translation>取值的分布情况</translation>
</message>
<message>
<source>Relation</source>
<translation>关联度</translation>
</message>
<message>
<source>{name}: {reason}</source>
<translation>{name}：{reason}</translation>
</message>
<message>
<source>{count:different value|different values}</source>
<translation>{count:,} 种不同的值</translation>
</message>
<message>
<source>From {low} to {high}</source>
<translation>从 {low} 到 {high}</translation>
</message>
<message>
<source>Compute a new column from the others, such as a square or a logarithm</source>
<translation>由其他列计算出新列，如平方或对数</translation>
</message>
<message>
<source>Add a column</source>
<translation>添加列</translation>
</message>
<message>
<source>Without a name, its formula names it</source>
<translation>不填名称时以公式为名</translation>
</message>
<message>
<source>Arithmetic on columns, with functions such as log, exp, sqrt and sin. A name that is not a plain word goes in `backticks`, and row is the row's number.</source>
<translation>对各列做算术运算，可用 log、exp、sqrt、sin 等函数。不是单个词的列名要放在 `反引号` 中，row 表示行号。</translation>
</message>
<message>
<source>Add the column to the table (Enter)</source>
<translation>把该列加入表格（Enter）</translation>
</message>
<message>
<source>Row number</source>
<translation>行号</translation>
</message>
<message>
<source>Or add an input:</source>
<translation>或直接添加输入：</translation>
</message>
<message>
<source>Select {count:column|columns} of numbers first</source>
<translation>请先选择 {count:,} 个数值列</translation>
</message>
<message>
<source>The table already has this column</source>
<translation>表格中已有此列</translation>
</message>
<message>
<source>A logarithm needs values above zero. “Log scale” does not.</source>
<translation>对数要求数值大于零，“对数刻度”则不要求。</translation>
</message>
<message>
<source>Add {name} as an input</source>
<translation>添加 {name} 作为输入</translation>
</message>
<message>
<source>Select other columns to use those</source>
<translation>选择其他列即可改用它们</translation>
</message>
<message>
<source>Show only the rows with one use</source>
<translation>只显示某一种用途的行</translation>
</message>
<message>
<source>Neither train nor score on the selected rows (Delete). The file is not changed.</source>
<translation>所选的行既不参与训练，也不参与评估（Delete）。文件不会改动。</translation>
</message>
<message>
<source>Bring back</source>
<translation>恢复</translation>
</message>
<message>
<source>Use the selected rows again</source>
<translation>重新使用所选的行</translation>
</message>
<message>
<source>Not usable</source>
<translation>不可用</translation>
</message>
<message>
<source>Use</source>
<translation>用途</translation>
</message>
<message>
<source>{train:,} training, {held:,} held out, {out:,} left out</source>
<translation>训练 {train:,} 行，验证 {held:,} 行，排除 {out:,} 行</translation>
</message>
<message>
<source>Select rows</source>
<translation>请选择行</translation>
</message>
<message>
<source>This row lacks a target, or the date or the previous rows that a series needs.</source>
<translation>此行缺少目标值，或缺少时间序列所需的日期或历史行。</translation>
</message>
<message>
<source>Show only the names that hold this</source>
<translation>只显示包含这些文字的名称</translation>
</message>
<message>
<source>Do it</source>
<translation>执行</translation>
</message>
<message>
<source>“{text}” is not a number.</source>
<translation>“{text}”不是数字。</translation>
</message>
<message>
<source>Esc brings back “{text}”, which is still in use.</source>
<translation>按 Esc 可恢复仍在使用的“{text}”。</translation>
</message>
<message>
<source>Number</source>
<translation>数值</translation>
</message>
<message>
<source>Date</source>
<translation>日期</translation>
</message>
<message>
<source>Text</source>
<translation>文本</translation>
</message>
<message>
<source>Empty</source>
<translation>空</translation>
</message>
<message>
<source>Up to {n:cell|cells} can be copied at a time.</source>
<translation>一次最多可复制 {n:,} 个单元格。</translation>
</message>
<message>
<source>This cell is missing.</source>
<translation>此单元格缺失。</translation>
</message>
<message>
<source>Cells</source>
<translation>单元格</translation>
</message>
<message>
<source>Line {line}</source>
<translation>第 {line} 行</translation>
</message>
<message>
<source>This project opens at the first step of its lesson.</source>
<translation>此项目从课程的第一步开始。</translation>
</message>
<message>
<source>Back to the saved work</source>
<translation>回到保存时的工作</translation>
</message>
<message>
<source>The project's one file holds the lesson and its data, to hand out.</source>
<translation>一个项目文件就包含课程及其数据，可以直接分发。</translation>
</message>
<message>
<source>There is not enough memory for this.</source>
<translation>内存不足，无法完成此操作。</translation>
</message>
<message>
<source>Go on at {rate}</source>
<translation>以 {rate} 继续</translation>
</message>
<message>
<source>What was tried</source>
<translation>查看试过的模型</translation>
</message>
<message>
<source>Regression and classification</source>
<translation>回归与分类</translation>
</message>
<message>
<source>Machine learning is the search for a function. Each dot is an example: an input x, and the right answer y, called its label. When the answer is a number, the task is regression. Watch the curve find the dots.</source>
<translation>机器学习就是寻找一个函数。每个点是一个样本：一个输入 x，和它的正确答案 y，后者称为标签。答案是数值时，这个任务就叫回归。看看曲线如何一步步贴近这些点。</translation>
</message>
<message>
<source>Find the curve</source>
<translation>寻找曲线</translation>
</message>
<message>
<source>When the answer is one of a few classes, the task is classification. Now a point has two inputs and its colour is its label. The function learns to shade the plane, and puts nearly every point in its own colour.</source>
<translation>答案是几个类别之一时，这个任务就叫分类。现在每个点有两个输入，颜色就是它的标签。函数学着给平面着色，让几乎每个点都落在与自己同色的区域里。</translation>
</message>
<message>
<source>Find the classes</source>
<translation>寻找类别</translation>
</message>
<message>
<source>Both searches took the same three steps. Write down a function with unknown numbers (the Network card). Define a loss that says how wrong it is (the Loss curve). Then change the unknowns to lower the loss (the Training card).</source>
<translation>两次寻找都经过同样的三步：先写出一个带未知数的函数（“网络”卡片）；再定义损失，衡量它错了多少（“损失”曲线）；最后调整未知数，使损失降低（“训练”卡片）。</translation>
</message>
<message>
<source>A line and its loss</source>
<translation>直线及其损失</translation>
</message>
<message>
<source>The simplest model is a line, y = b + w·x. Its unknowns are the weight w and the bias b, here the constant. Drag the two handles, or type the numbers, until the line runs through the dots. How low can you get the RMSE?</source>
<translation>最简单的模型是直线 y = b + w·x。未知数是权重 w 和偏置 b，b 在这里就是“常数”。拖动两个手柄或直接输入数值，让直线穿过这些点。你能把 RMSE 降到多低？</translation>
</message>
<message>
<source>To compare lines we need one number. Each row has an error: prediction minus label. Square the errors, so that they cannot cancel, and take their mean: that is the loss. Type another w into the column θ, and see it change.</source>
<translation>要比较不同的直线，需要一个数。每一行都有误差：预测值减去标签。把误差平方，使正负不能抵消，再取均值，这就是损失。在 θ 列中给 w 输入另一个值，看看损失如何变化。</translation>
</message>
<message>
<source>Gradient descent does what you did by hand: it nudges w and b, again and again, in the direction that lowers the loss. The dots were scattered about y = 1 + 2x, and it ends close to b = 1 and w = 2.</source>
<translation>梯度下降做的正是你刚才手动做的事：朝着损失降低的方向，一次又一次地微调 w 和 b。这些点散布在 y = 1 + 2x 周围，而它最终停在 b = 1、w = 2 附近。</translation>
</message>
<message>
<source>Let it search</source>
<translation>让它自己找</translation>
</message>
<message>
<source>The loss is ours to choose. The mean absolute error takes the size of each error instead of its square, so a stray point pulls less. These dots have no strays, and it finds nearly the same line. You can also type your own under Loss.</source>
<translation>损失由我们自己选择。平均绝对误差取误差的绝对值而不是平方，所以离群点的影响更小。这些点中没有离群点，找到的直线几乎一样。你也可以在“损失”中选“自定义公式”，自己写一个。</translation>
</message>
<message>
<source>Use absolute errors</source>
<translation>改用绝对误差</translation>
</message>
<message>
<source>The error surface and the rate</source>
<translation>误差曲面与学习率</translation>
</message>
<message>
<source>Every pair (w, b) is a line, and every line has a loss. Together they make a landscape: the error surface. Click on it to try a line.</source>
<translation>每一对 (w, b) 都是一条直线，每条直线都有一个损失。它们合起来构成一片地形：误差曲面。点击曲面，就能试一条直线。</translation>
</message>
<message>
<source>Seen from the side it is a bowl, with the best line at the bottom. The gradient g points uphill, so we step the other way: θ ← θ − α·g, where α is the learning rate.</source>
<translation>从侧面看，它是一只碗，碗底就是最好的直线。梯度 g 指向上坡，所以我们朝反方向走：θ ← θ − α·g，其中 α 是学习率。</translation>
</message>
<message>
<source>With α = 0.002 the steps are tiny. Every one of them lowers the loss, but after 40 updates we are not even halfway to the bottom. A rate that is too small wastes time.</source>
<translation>α = 0.002 时，步子非常小。每一步都在降低损失，但更新（update）40 次之后，到谷底的路还没走完一半。学习率太小会浪费时间。</translation>
</message>
<message>
<source>Try 0.002</source>
<translation>试试 0.002</translation>
</message>
<message>
<source>With α = 0.1 the same 40 updates reach the bottom. The steps shrink by themselves as the ground levels out, because the gradient shrinks.</source>
<translation>α = 0.1 时，同样更新 40 次就到了谷底。地势渐平，梯度变小，步子也就自然变小了。</translation>
</message>
<message>
<source>Try 0.1</source>
<translation>试试 0.1</translation>
</message>
<message>
<source>With α = 0.4 each step leaps across the valley and lands higher on the other side, so the loss grows. Nothing in the search chooses α for you: it is a hyperparameter. How large can you make it and still arrive?</source>
<translation>α = 0.4 时，每一步都跨过山谷，落在对面更高的地方，损失反而增大。搜索过程不会替你选择 α：它是一个超参数。α 最大能取多少，还能到达谷底？</translation>
</message>
<message>
<source>Try 0.4</source>
<translation>试试 0.4</translation>
</message>
<message>
<source>Model bias</source>
<translation>模型偏差</translation>
</message>
<message>
<source>These dots go up, down and up again, and our model is still a line. Train it: the loss soon stops falling, and most of the pattern is left unexplained.</source>
<translation>这些点先升、后降、再升，而我们的模型仍是一条直线。训练一下：损失很快就不再下降，大部分规律都没有得到解释。</translation>
</message>
<message>
<source>Train the line</source>
<translation>训练直线</translation>
</message>
<message>
<source>Did the search give up too early? For a line we can solve for the best w and b exactly, and the error is no lower. No line can bend. A limit that lies in the model itself is called model bias, and more training cannot cure it.</source>
<translation>是搜索放弃得太早吗？对于直线，可以精确解出最好的 w 和 b，误差却并没有更低。直线是弯不了的。这种来自模型本身的局限称为模型偏差，再多的训练也无法消除。</translation>
</message>
<message>
<source>Solve exactly</source>
<translation>精确求解</translation>
</message>
<message>
<source>The cure is a more flexible model. With twelve neurons the function can bend, and the RMSE falls to less than a third of the line's. The next lessons show what those neurons do.</source>
<translation>办法是换用更灵活的模型。有了十二个神经元，函数就能弯曲，RMSE 降到直线的三分之一以下。接下来的几课会讲这些神经元做了什么。</translation>
</message>
<message>
<source>Hard sigmoids</source>
<translation>硬 Sigmoid</translation>
</message>
<message>
<source>A hard sigmoid is flat, then a slope, then flat again. Our function is a constant plus three of them. The first already makes the first climb. Click the other two and drag their square handles until the sum follows the dots.</source>
<translation>硬 Sigmoid 先是平的，然后是一段斜坡，之后又变平。我们的函数是一个常数加上三个这样的分量。第一个已经画出了第一段上坡。点击另外两个，拖动它们的方形手柄，直到总和贴合这些点。</translation>
</message>
<message>
<source>Give each straight stretch one piece that slopes just there: up by 3, down by 2.5, up by 2. Elsewhere a piece is flat, so it does not disturb the others' slopes. Any curve made of straight stretches can be built in this way.</source>
<translation>给每条线段配一个只在该处倾斜的分量：上升 3，下降 2.5，再上升 2。分量在别处是平的，不会干扰其他分量的斜率。任何由线段连成的曲线都能这样搭出来。</translation>
</message>
<message>
<source>Show the answer</source>
<translation>显示答案</translation>
</message>
<message>
<source>And a smooth curve? Join enough points on it by straight stretches and you come as close as you like. Here gradient descent places twelve pieces, and their sum follows the waves.</source>
<translation>那光滑的曲线呢？在曲线上取足够多的点，用线段连起来，想多接近就能多接近。这里由梯度下降来安排十二个分量，它们的总和贴合了波浪。</translation>
</message>
<message>
<source>Fit a smooth curve</source>
<translation>拟合光滑曲线</translation>
</message>
<message>
<source>Sigmoids</source>
<translation>Sigmoid 函数</translation>
</message>
<message>
<source>Round off a hard sigmoid's corners and you have the sigmoid, c·σ(b + w·x), where σ(z) = 1 / (1 + exp(−z)). Three numbers shape it. Each has a handle on the curve.</source>
<translation>把硬 Sigmoid 的拐角磨圆，就得到 Sigmoid：c·σ(b + w·x)，其中 σ(z) = 1 / (1 + exp(−z))。它的形状由三个数决定，每个数在曲线上都有一个手柄。</translation>
</message>
<message>
<source>w sets the slope: drag the diamond, or raise w from 1 to 4, and the rise is four times as steep.</source>
<translation>w 决定斜率：拖动菱形手柄，或把 w 从 1 调到 4，斜率就变成原来的四倍。</translation>
</message>
<message>
<source>Set w to 4</source>
<translation>把 w 设为 4</translation>
</message>
<message>
<source>b shifts it sideways. The middle of the rise is where b + w·x = 0, so b = −4 moves it to x = 1, where the dots rise. The round handle does the same.</source>
<translation>b 使它左右平移。上坡的中点在 b + w·x = 0 处，所以 b = −4 会把它移到 x = 1，正是这些点上升的位置。拖动圆形手柄也有同样的效果。</translation>
</message>
<message>
<source>Set b to −4</source>
<translation>把 b 设为 −4</translation>
</message>
<message>
<source>c sets the height, as does the square handle. With c = 3 the curve runs through the dots. One such piece is a neuron: point at it in the diagram, and its curve lights up.</source>
<translation>c 决定高度，也可以用方形手柄调整。c = 3 时，曲线正好穿过这些点。这样一个分量就是一个神经元：在结构图中指向它，它的曲线就会亮起。</translation>
</message>
<message>
<source>Set c to 3</source>
<translation>把 c 设为 3</translation>
</message>
<message>
<source>Several neurons side by side are a layer. All their w, b and c, with the constant, form one long vector θ, and gradient descent moves them all at once. Here five sigmoids share out a zigzag: 16 unknowns.</source>
<translation>几个神经元并排就是一层。它们所有的 w、b、c 连同常数，排成一个长向量 θ，梯度下降会同时调整它们。这里五个 Sigmoid 分工拟合一条折线，共有 16 个未知数。</translation>
</message>
<message>
<source>Train five</source>
<translation>训练五个神经元</translation>
</message>
<message>
<source>Two ReLUs make a hard sigmoid</source>
<translation>两个 ReLU 合成硬 Sigmoid</translation>
</message>
<message>
<source>A ReLU, c·max(0, b + w·x), is flat on one side of its bend and straight on the other. The first bends at x = −1 and follows the dots up, but it never levels off. The second waits at x = 1, with c = 0. Drag its square: what should c be?</source>
<translation>ReLU，即 c·max(0, b + w·x)，在转折处的一侧是平的，另一侧是斜线。第一个在 x = −1 处转折，随着这些点上升，却永远不会变平。第二个等在 x = 1 处，c = 0。拖动它的方形手柄：c 应该是多少？</translation>
</message>
<message>
<source>With c = −1 the second ReLU falls exactly as fast as the first one climbs. Beyond x = 1 they cancel, and the sum is flat, sloping, flat: a hard sigmoid.</source>
<translation>c = −1 时，第二个 ReLU 下降的速度恰好等于第一个上升的速度。过了 x = 1，两者互相抵消，总和就是平、斜、平：一个硬 Sigmoid。</translation>
</message>
<message>
<source>Set c to −1</source>
<translation>把 c 设为 −1</translation>
</message>
<message>
<source>So whatever hard sigmoids can build, twice as many ReLUs can build too. Here 24 of them follow the waves, each adding one corner. Sigmoid and ReLU are called activation functions; you can choose others in the Network card.</source>
<translation>所以，硬 Sigmoid 能搭出的曲线，用两倍数量的 ReLU 也能搭出。这里 24 个 ReLU 贴合了波浪，每个贡献一个拐角。Sigmoid 和 ReLU 都称为激活函数；你可以在“网络”卡片中选择其他激活函数。</translation>
</message>
<message>
<source>Train 24 ReLUs</source>
<translation>训练 24 个 ReLU</translation>
</message>
<message>
<source>Batch, update and epoch</source>
<translation>批次、更新与轮次</translation>
</message>
<message>
<source>We need not look at every row before taking a step. These 20 rows are shuffled and dealt into batches of 4; the next batch is ringed. One batch gives one gradient and one change of θ, called an update. The Right key makes one too.</source>
<translation>不必看完所有的行才走一步。这 20 行被打乱后分成若干批次（batch），每批 4 行；圈出的是下一个批次。一个批次给出一个梯度，让 θ 改变一次，称为一次更新（update）。按右方向键也能更新一次。</translation>
</message>
<message>
<source>Make one update</source>
<translation>更新一次</translation>
</message>
<message>
<source>Here is the next update in numbers: four errors, their loss, the gradient g and the step α·g. Check it by hand: g for b is twice the mean error, and g for w is twice the mean of error times x.</source>
<translation>这是下一次更新的具体数值：四个误差、它们的损失、梯度 g 和更新量 α·g。动手核对一下：b 的 g 是误差均值的两倍，w 的 g 是“误差乘 x”的均值的两倍。</translation>
</message>
<message>
<source>One pass through all the batches is an epoch. Here that is 20 ÷ 4 = 5 updates, and each row is used exactly once. Watch the rings, and the counters of epochs and updates.</source>
<translation>把所有批次过一遍，称为一个轮次（epoch）。这里是 20 ÷ 4 = 5 次更新，每一行恰好用到一次。留意那些圆圈，以及轮次和更新的计数。</translation>
</message>
<message>
<source>Run one epoch</source>
<translation>运行一个轮次</translation>
</message>
<message>
<source>So an epoch is not a fixed amount of learning. With 10,000 rows in batches of 10, one epoch is 1,000 updates. Each batch pulls a little differently, so its loss jitters, yet the line is found long before the epoch ends.</source>
<translation>可见一个轮次的学习量并不固定。10,000 行、每批 10 行时，一个轮次就是 1,000 次更新。每个批次拉动的方向略有不同，所以批次损失会抖动，但这一轮远未结束，直线就已经找到了。</translation>
</message>
<message>
<source>Try 10,000 rows</source>
<translation>试试 10,000 行</translation>
</message>
<message>
<source>Previous days as inputs</source>
<translation>用前几天作为输入</translation>
</message>
<message>
<source>How many views will a channel get tomorrow? We train on the earlier days of this generated series and test on the later ones. With only yesterday as input, the prediction dips a day late: it never sees the weekly drop coming.</source>
<translation>一个频道明天会有多少观看量？我们用这个生成序列中较早的日子训练，用较晚的日子检验。只用昨天作为输入时，预测值的低谷总是晚一天：它预见不到每周一次的下跌。</translation>
</message>
<message>
<source>Use 1 day</source>
<translation>用前 1 天</translation>
</message>
<message>
<source>The views repeat every week, so give the model a week: y = b + Σ wⱼ·xⱼ over the last 7 days. The held-out error falls to less than half, and the largest weight goes to the same day last week. Knowing the problem chose the inputs.</source>
<translation>观看量每周重复，那就给模型一整周：y = b + Σ wⱼ·xⱼ，对过去 7 天求和。验证集误差降到一半以下，最大的权重落在上周的同一天。选对输入，靠的是对问题的了解。</translation>
</message>
<message>
<source>Use 7 days</source>
<translation>用前 7 天</translation>
</message>
<message>
<source>Would four weeks be better still? A little, but the gain is far smaller than the first week's. Most of the error that remains is chance, which no earlier day can foretell. Runs compares your tries.</source>
<translation>用四周会不会更好？会好一点，但收益远小于第一周。剩下的误差大多是偶然的，之前的任何一天都无法预示。“实验”可以比较你的各次尝试。</translation>
</message>
<message>
<source>Use 28 days</source>
<translation>用前 28 天</translation>
</message>
<message>
<source>Depth and overfitting</source>
<translation>深度与过拟合</translation>
</message>
<message>
<source>Only the 60 filled dots are used for training. The rings are held out, to show how the function does on rows that it has never seen. One small layer finds the zigzag and ignores the noise. Note both RMSEs under Scores.</source>
<translation>只有 60 个实心点用于训练。空心点留作验证集，用来检验函数在从未见过的行上的表现。一个小小的隐藏层就找到了折线，而没有理会噪声。记下“指标”中的两个 RMSE。</translation>
</message>
<message>
<source>Train 1 layer</source>
<translation>训练 1 层</translation>
</message>
<message>
<source>A layer's outputs can be the inputs of another layer; many layers make a deep network. Four wide layers can bend almost anywhere, and the training error falls much further. Is this a better function?</source>
<translation>一层的输出可以作为另一层的输入；许多层叠起来就是深度网络。四个很宽的层几乎在哪里都能弯折，训练集误差也低得多。这是一个更好的函数吗？</translation>
</message>
<message>
<source>Train 4 layers</source>
<translation>训练 4 层</translation>
</message>
<message>
<source>No: the held-out error has gone up. The network has learnt the noise of its 60 rows. Better on training rows but worse on new ones is overfitting. Drag back along the loss curve to where the held-out loss was lowest, and look at the fit.</source>
<translation>不是：验证集误差反而升高了。网络学到了这 60 行中的噪声。在训练集上更好，在新数据上却更差，这就是过拟合。沿损失曲线往回拖到验证集损失最低的地方，再看看拟合的样子。</translation>
</message>
<message>
<source>The surest cure is more data. With 600 training rows, and nothing else changed, the deep network can no longer chase each dot, and the two errors end close together. Always choose a model by its held-out error.</source>
<translation>最可靠的办法是更多的数据。训练数据增加到 600 行，其他一概不变，深度网络就再也无法追逐每一个点，两个误差最终十分接近。选择模型时，始终要看验证集误差。</translation>
</message>
<message>
<source>Add more rows</source>
<translation>增加数据</translation>
</message>
<message>
<source>Something is cooling down. A network follows the dots, as it would any curve. But it takes 49 unknowns, and none of them tells us how fast the cooling is.</source>
<translation>某个物体正在冷却。网络能贴合这些点，就像贴合任何曲线一样。但它用了 49 个未知数，却没有一个能告诉我们冷却得有多快。</translation>
</message>
<message>
<source>Train a network</source>
<translation>训练网络</translation>
</message>
<message>
<source>If you know the law, write it down: y = a·exp(−k·x) + c. Now there are three unknowns, and each means something. The loss and gradient descent stay the same. From a poor guess, they find a curve that is as good.</source>
<translation>如果知道规律，就把它写下来：y = a·exp(−k·x) + c。现在只有三个未知数，每个都有含义。损失和梯度下降都不变：从一个很差的猜测出发，也能找到同样好的曲线。</translation>
</message>
<message>
<source>Train the formula</source>
<translation>训练公式</translation>
</message>
<message>
<source>For a few unknowns there is a quicker way down. Levenberg-Marquardt uses the curvature too, and needs under 20 updates. The dots were made with a = 3, k = 0.8 and c = 0.5: each result is within twice its ± of the truth.</source>
<translation>未知数很少时，有更快的下山方法。Levenberg-Marquardt 还利用了曲率，不到 20 次更新（update）就够了。这些点由 a = 3、k = 0.8、c = 0.5 生成：每个结果与真值之差都不超过其 ± 的两倍。</translation>
</message>
<message>
<source>Take larger steps</source>
<translation>迈大步</translation>
</message>
<message>
<source>A formula is only as good as the knowledge in it. Even the best parabola has a higher error, and it claims that things warm up again. Type a formula of your own in its place, and compare.</source>
<translation>公式的好坏取决于其中的知识。即使是最好的抛物线，误差也更大，而且它竟然说物体会重新变热。换成你自己的公式，比较一下。</translation>
</message>
<message>
<source>Where does the gradient come from? Follow one row through a tiny network. First forwards: each neuron adds up its weighted inputs, z = Σ w·a + b, and passes on a = σ(z). The last sum is the prediction.</source>
<translation>梯度从哪里来？跟着一行数据走过一个小小的网络。先向前：每个神经元把加权后的输入加起来，z = Σ w·a + b，再把 a = σ(z) 传下去。最后一个和就是预测值。</translation>
</message>
<message>
<source>Now backwards. For each neuron we ask how the loss ℓ would change with its z, and call that δ. At the output it is easy: ℓ is the error squared, so δ is twice the error.</source>
<translation>现在向后。对每个神经元，我们都问：损失 ℓ 会随它的 z 怎样变化？这个量记作 δ。在输出处很简单：ℓ 是误差的平方，所以 δ 是误差的两倍。</translation>
</message>
<message>
<source>A hidden neuron reaches the loss only through the next layer. So its δ is that layer's δ, times the weight between them, times the slope of its own sigmoid. One pass backwards gives every δ: this is backpropagation.</source>
<translation>隐藏神经元只能通过下一层影响损失。所以它的 δ 等于下一层的 δ，乘以两者之间的权重，再乘以它自己的 Sigmoid 的斜率。向后走一遍就得到所有的 δ：这就是反向传播。</translation>
</message>
<message>
<source>A weight's gradient is now one product: the a that goes into it, times the δ that comes back. Click any edge to see its own. Do that for each row of the batch and take the mean, and you have g.</source>
<translation>现在，一个权重的梯度只是一个乘积：流入它的 a，乘以传回来的 δ。点击任意一条边，就能看到它的算式。对批次（batch）中的每一行都这样算，再取均值，就得到 g。</translation>
</message>
<message>
<source>Here is that same g, beside those of the other six unknowns. An update takes α·g from each, and the loss falls. Training is only this, over and over: forwards, backwards, update.</source>
<translation>这就是刚才的那个 g，旁边是其他六个未知数的 g。一次更新（update）从每个未知数中减去 α·g，损失随之下降。训练只是不断重复这三件事：向前、向后、更新。</translation>
</message>
<message>
<source>Vanishing gradients</source>
<translation>梯度消失</translation>
</message>
<message>
<source>One layer of sigmoids could fit this zigzag, so eight layers should find it easy. Train them: the function stays flat. This is no model bias. The network could do it, but the search does not get there.</source>
<translation>一层 Sigmoid 就能拟合这条折线，八层应该轻而易举。训练一下：函数却始终是平的。这不是模型偏差：网络做得到，只是搜索到不了那里。</translation>
</message>
<message>
<source>Train 8 layers</source>
<translation>训练 8 层</translation>
</message>
<message>
<source>Here is why. On the way back, δ is multiplied at each layer by the sigmoid's slope, which is at most ¼. The first layer gets less than a thousandth of the last one's gradient, and hardly moves. The gradient has vanished.</source>
<translation>原因在这里。向后传播时，δ 每经过一层都要乘以 Sigmoid 的斜率，而它最大只有 ¼。第一层得到的梯度不到最后一层的千分之一，几乎不动。梯度消失了。</translation>
</message>
<message>
<source>A ReLU's slope is 1 wherever it is active, and He's initialisation sizes the first weights to suit it. Now the gradient reaches every layer. At the same depth and rate, the RMSE falls to less than a third.</source>
<translation>ReLU 在激活时斜率为 1，He 初始化又让初始权重的大小与之相配。现在梯度能到达每一层。深度和学习率都不变，RMSE 却降到三分之一以下。</translation>
</message>
<message>
<source>Train with ReLU</source>
<translation>改用 ReLU 训练</translation>
</message>
<message>
<source>Why not simply start every weight at zero? Then the neurons of a layer compute the same thing, get the same gradient, and stay alike. Look at the diagram: these eight can do no more than one.</source>
<translation>为什么不干脆让所有权重都从零开始？那样，同一层的神经元算出相同的结果，得到相同的梯度，于是始终一模一样。看看结构图：这八个神经元的本领不比一个大。</translation>
</message>
<message>
<source>Start from zeros</source>
<translation>从全零开始</translation>
</message>
<message>
<source>A random start breaks the symmetry. The same eight neurons now differ from the first update on, each takes its own part of the work, and together they find the zigzag.</source>
<translation>随机的起点打破了对称。同样的八个神经元，从第一次更新（update）起就各不相同，各自分担一部分工作，合起来找到了折线。</translation>
</message>
<message>
<source>Start at random</source>
<translation>从随机值开始</translation>
</message>
<message>
<source>Regularisation and cross-validation</source>
<translation>正则化与交叉验证</translation>
</message>
<message>
<source>With 673 unknowns and only 40 rows to train on, this network overfits: it bends towards every dot, and its held-out error is over twice its training error. Suppose that there is no more data to be had.</source>
<translation>这个网络有 673 个未知数，却只有 40 行训练数据，于是过拟合了：它向每一个点弯折，验证集误差是训练集误差的两倍多。假设我们再也拿不到更多数据。</translation>
</message>
<message>
<source>Overfit</source>
<translation>过拟合</translation>
</message>
<message>
<source>Sharp bends need large weights. So add the squares of the weights to the loss, times a small number: L2 = 0.01. The curve calms down: the training error rises, and the held-out error falls. This is regularisation.</source>
<translation>急剧的弯折需要很大的权重。那就把权重的平方和乘以一个很小的数（L2 = 0.01），加到损失里。曲线平静下来：训练集误差上升，验证集误差下降。这就是正则化。</translation>
</message>
<message>
<source>Try L2</source>
<translation>试试 L2</translation>
</message>
<message>
<source>L1 adds the sizes of the weights instead of their squares. It helps too, and in another way: it drives most weights to nearly zero. Watch the edges fade from the diagram.</source>
<translation>L1 加的是权重的绝对值，而不是平方。它同样有效，方式却不同：它把大多数权重压到接近零。看看结构图中的边如何淡去。</translation>
</message>
<message>
<source>Try L1</source>
<translation>试试 L1</translation>
</message>
<message>
<source>Dropout silences a random share of the neurons for each row in training, so that none can rely on another. The loss jitters, but the held-out error again ends lower than with no regularisation.</source>
<translation>训练时，Dropout 对每一行都随机关闭一部分神经元，使它们无法互相依赖。损失会抖动，但验证集误差最终仍比不做正则化时低。</translation>
</message>
<message>
<source>How much L2, if 50 rows are all we have? Cross-validation deals them into 5 folds, and scores each fold by a network trained on the other four. Try six values at once: too little overfits, too much flattens the curve, and the best lies between.</source>
<translation>如果总共只有 50 行，L2 该取多大？交叉验证把它们分成 5 折，每一折都由在其余四折上训练的网络来评分。一次试六个值：太小会过拟合，太大会把曲线压平，最好的在两者之间。</translation>
</message>
<message>
<source>Straight line</source>
<translation>直线</translation>
</message>
<message>
<source>A constant rate of change.</source>
<translation>变化率恒定。</translation>
</message>
<message>
<source>Quadratic</source>
<translation>二次多项式</translation>
</message>
<message>
<source>A parabola: one bend.</source>
<translation>抛物线：一个弯。</translation>
</message>
<message>
<source>Cubic</source>
<translation>三次多项式</translation>
</message>
<message>
<source>A polynomial with up to two bends.</source>
<translation>最多有两个弯的多项式。</translation>
</message>
<message>
<source>Exponential</source>
<translation>指数</translation>
</message>
<message>
<source>Growth or decay by the same factor in each step.</source>
<translation>每一步按相同倍数增长或衰减。</translation>
</message>
<message>
<source>Exponential decay</source>
<translation>指数衰减</translation>
</message>
<message>
<source>Settles to the level c at the rate k. The half-life is ln 2 / k.</source>
<translation>以速率 k 趋于水平 c。半衰期为 ln 2 / k。</translation>
</message>
<message>
<source>Double decay</source>
<translation>双指数衰减</translation>
</message>
<message>
<source>A slow and a fast decay together.</source>
<translation>一慢一快两个衰减之和。</translation>
</message>
<message>
<source>Exponential rise</source>
<translation>指数趋近</translation>
</message>
<message>
<source>Rises from zero to the plateau a at the rate k.</source>
<translation>以速率 k 从零升至平台 a。</translation>
</message>
<message>
<source>A straight line on two log axes.</source>
<translation>在双对数坐标上是一条直线。</translation>
</message>
<message>
<source>Power law with offset</source>
<translation>带偏移的幂律</translation>
</message>
<message>
<source>A power law on top of the level c.</source>
<translation>在水平 c 之上的幂律。</translation>
</message>
<message>
<source>Logarithm</source>
<translation>对数</translation>
</message>
<message>
<source>The same rise for each doubling of x.</source>
<translation>x 每翻一倍，增量相同。</translation>
</message>
<message>
<source>Hyperbola</source>
<translation>双曲线</translation>
</message>
<message>
<source>Falls off as one over the distance from x0.</source>
<translation>按到 x0 距离的倒数下降。</translation>
</message>
<message>
<source>Michaelis-Menten</source>
<translation>米氏方程</translation>
</message>
<message>
<source>Saturates at Vmax, and is halfway there at Km.</source>
<translation>饱和于 Vmax，在 Km 处达到一半。</translation>
</message>
<message>
<source>Hill equation</source>
<translation>希尔方程</translation>
</message>
<message>
<source>Saturation that is half complete at K, with the steepness n.</source>
<translation>在 K 处达到一半的饱和曲线，陡度为 n。</translation>
</message>
<message>
<source>Dose-response</source>
<translation>剂量-反应</translation>
</message>
<message>
<source>Goes from bottom to top, and is halfway at the dose EC50.</source>
<translation>从 bottom 变到 top，在剂量 EC50 处达到一半。</translation>
</message>
<message>
<source>Inhibition</source>
<translation>抑制曲线</translation>
</message>
<message>
<source>Falls from top to bottom, and is halfway at the dose IC50.</source>
<translation>从 top 降到 bottom，在剂量 IC50 处达到一半。</translation>
</message>
<message>
<source>Logistic growth</source>
<translation>逻辑斯蒂增长</translation>
</message>
<message>
<source>An S from zero to L, steepest at x0.</source>
<translation>从零到 L 的 S 形曲线，在 x0 处最陡。</translation>
</message>
<message>
<source>Sigmoid step</source>
<translation>S 形阶跃</translation>
</message>
<message>
<source>A smooth step between two levels, centred on x0.</source>
<translation>两个水平之间的平滑阶跃，中心在 x0。</translation>
</message>
<message>
<source>Gompertz growth</source>
<translation>冈珀茨增长</translation>
</message>
<message>
<source>An S that starts quickly and levels off slowly.</source>
<translation>起步快、趋平慢的 S 形曲线。</translation>
</message>
<message>
<source>Gaussian peak</source>
<translation>高斯峰</translation>
</message>
<message>
<source>A bell at mu with the standard deviation sigma, on the level c.</source>
<translation>位于 mu、标准差为 sigma 的钟形峰，基线为 c。</translation>
</message>
<message>
<source>Lorentzian peak</source>
<translation>洛伦兹峰</translation>
</message>
<message>
<source>A resonance at x0, whose half width at half height is gamma.</source>
<translation>位于 x0 的共振峰，半高半宽为 gamma。</translation>
</message>
<message>
<source>Two Gaussian peaks</source>
<translation>双高斯峰</translation>
</message>
<message>
<source>Two bells, which may overlap, on the level c.</source>
<translation>两个可以重叠的钟形峰，基线为 c。</translation>
</message>
<message>
<source>Rise and fall</source>
<translation>先升后降</translation>
</message>
<message>
<source>Uptake and then elimination, as of a drug in the blood.</source>
<translation>先吸收后消除，如血液中的药物。</translation>
</message>
<message>
<source>Sine wave</source>
<translation>正弦波</translation>
</message>
<message>
<source>A steady wave with the frequency f, about the level c.</source>
<translation>频率为 f、围绕水平 c 的等幅波。</translation>
</message>
<message>
<source>Damped wave</source>
<translation>阻尼振荡</translation>
</message>
<message>
<source>Ringing at the frequency f that dies away at the rate k.</source>
<translation>频率为 f、以速率 k 衰减的振荡。</translation>
</message>
<message>
<source>Arrhenius</source>
<translation>阿伦尼乌斯方程</translation>
</message>
<message>
<source>A rate against the temperature in kelvin, with Ea in J/mol.</source>
<translation>速率随开尔文温度的变化，Ea 的单位为 J/mol。</translation>
</message>
<message>
<source>Steinhart-Hart</source>
<translation>斯坦哈特-哈特方程</translation>
</message>
<message>
<source>A thermistor's temperature in °C from its resistance.</source>
<translation>由热敏电阻的阻值求摄氏温度。</translation>
</message>
<message>
<source>Two straight lines</source>
<translation>两段直线</translation>
</message>
<message>
<source>One slope up to the point (x0, y0), and another after it.</source>
<translation>到点 (x0, y0) 之前是一个斜率，之后是另一个。</translation>
</message>
</context>
<context>
<name>QShortcut</name>
<message>
<source>Left</source>
<translation>←</translation>
</message>
<message>
<source>Right</source>
<translation>→</translation>
</message>
<message>
<source>Up</source>
<translation>↑</translation>
</message>
<message>
<source>Down</source>
<translation>↓</translation>
</message>
</context>
</TS>
